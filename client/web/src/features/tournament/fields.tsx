// The fields that describe a tournament, and the presets that fill them in. The start is not among them.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Field, NumberBox, Select, Tick } from "../../ui";
import { GamePicker } from "../games";
import { breakField, DAY, LEVEL_OPTIONS, openField, type Timing, TitleField } from "./options";

const PRESETS = {
  "Club night": { format: "rounds", deals: 5, minutes: 10, break_s: 60, open_s: 0 },
  "League night": { format: "rounds", deals: 3, minutes: 10, break_s: 60, open_s: 2 * DAY },
  "Week-long open": { format: "anytime", deals: 7, minutes: 15, break_s: 30, open_s: 7 * DAY },
  Knockout: { format: "knockout", deals: 6, minutes: 5, break_s: 30, open_s: 0 },
} as const;
const PITCHES: [keyof typeof PRESETS, string][] = [
  ["Club night", "Five rounds, all played together."],
  ["League night", "Three rounds. Whoever misses one has two days to play it."],
  ["Week-long open", "Seven deals, played whenever you like."],
  ["Knockout", "The last-placed drop out, until two meet in a final."],
];
const LENGTHS = { anytime: "Deals", rounds: "Rounds", knockout: "Rounds, at most" };

/** Its child gives the form's own fields, which go after the main ones. */
export function TournamentFields({ children }: { children: (format: Timing["format"]) => ComponentChildren }) {
  const [title, choose] = useState(PITCHES[0][0]);
  const preset = PRESETS[title];
  return (
    <>
      <div class="presets" role="radiogroup" aria-label="Kind of tournament">
        {PITCHES.map(([each, pitch]) => (
          <label class="preset">
            <input
              type="radio"
              name="format"
              value={PRESETS[each].format}
              checked={each === title}
              onChange={() => choose(each)}
            />
            <strong>{each}</strong>
            <span class="muted">{pitch}</span>
          </label>
        ))}
      </div>
      <TitleField value={title} />
      <GamePicker />
      <div class="pair" key={title}>
        <Field label={LENGTHS[preset.format]}>
          <NumberBox name="deals" defaultValue={preset.deals} min={1} max={20} />
        </Field>
        {openField(preset)}
      </div>
      {children(preset.format)}
      <fieldset class="ticks">
        <legend class="muted">House bots</legend>
        {LEVEL_OPTIONS.map(([level, label]) => (
          <Tick name={`bot_${level}`}>{label}</Tick>
        ))}
      </fieldset>
      {/* The browser can point at a wrong value only if its field is in view. */}
      <details onInvalidCapture={(event) => event.currentTarget.setAttribute("open", "")}>
        <summary>More options</summary>
        <div class="stack">
          <div class="pair" key={title}>
            <Field label="Minutes for a deal">
              <NumberBox name="minutes" defaultValue={preset.minutes} min={1} max={1440} />
            </Field>
            {breakField(preset)}
          </div>
          <div class="pair">
            <Field label="Seats">
              <NumberBox name="seats" defaultValue={1000} min={2} max={1000} />
            </Field>
            <Field label="Difficulty">
              <Select name="grade" options={[["", "Any winnable deal"], ...LEVEL_OPTIONS]} />
            </Field>
          </div>
          <Tick name="undo" defaultChecked>
            Allow undo
          </Tick>
          <Tick name="blind">Blind: hide each deal’s results until nobody can still play it</Tick>
          <Tick name="allow_bots">Let people enter their own bots</Tick>
        </div>
      </details>
    </>
  );
}
