// The form that describes a tournament, and the presets that fill it in. The start is not among its fields.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Field, Form, type FormFields, go, NumberBox, route, Select, Submit, Tick, useTitle } from "../../ui";
import { chosenGame, GamePicker } from "../games";
import { breakField, DAY, LEVEL_OPTIONS, LEVELS, openField, type Timing, TitleField } from "./options";

const PRESETS = [
  { title: "Club night", format: "rounds", deals: 5, minutes: 10, break_s: 60, open_s: 0 },
  { title: "League night", format: "rounds", deals: 3, minutes: 10, break_s: 60, open_s: 2 * DAY },
  { title: "Week-long open", format: "anytime", deals: 7, minutes: 15, break_s: 30, open_s: 7 * DAY },
  { title: "Knockout", format: "knockout", deals: 6, minutes: 5, break_s: 30, open_s: 0 },
] as const;
const PITCHES = {
  "Club night": "Five rounds, all played together.",
  "League night": "Three rounds. Whoever misses one has two days to play it.",
  "Week-long open": "Seven deals, played whenever you like.",
  Knockout: "The last-placed drop out, until two meet in a final.",
};
const LENGTHS = { anytime: "Deals", rounds: "Rounds", knockout: "Rounds, at most" };

/** What was filled in, as fields of `create_tournament`. */
const optionsOf = (fields: FormFields) => ({
  name: fields.name,
  game: chosenGame().name,
  format: fields.format as Timing["format"],
  deals: Number(fields.deals),
  seats: Number(fields.seats),
  limit_s: Number(fields.minutes) * 60,
  ...(fields.break_s && { break_s: Number(fields.break_s) }),
  open_s: Number(fields.open_s ?? 0),
  grade: LEVELS.find((level) => level === fields.grade) ?? null,
  undo: "undo" in fields,
  blind: "blind" in fields,
  allow_bots: "allow_bots" in fields,
  bots: LEVELS.filter((level) => `bot_${level}` in fields),
  private: !("listed" in fields),
});

export type FormOptions = ReturnType<typeof optionsOf>;

type Props = {
  title: string;
  club: Protocol.ClubView | null;
  note?: string;
  verb: string;
  /** Resolves to the path to go on to, if anything was made. */
  create: (options: FormOptions, fields: FormFields) => Promise<string | undefined>;
  /** Gives the screen's own fields, which go after the main ones. */
  children: (format: Timing["format"]) => ComponentChildren;
};

const numberField = (label: string, name: string, value: number, min: number, max: number) => (
  <Field label={label}>
    <NumberBox name={name} defaultValue={value} min={min} max={max} />
  </Field>
);

export function TournamentForm({ title, club, note, verb, create, children }: Props) {
  useTitle(title);
  const [preset, choose] = useState<(typeof PRESETS)[number]>(PRESETS[0]);
  async function submitted(fields: FormFields) {
    const from = route.peek();
    const path = await create(optionsOf(fields), fields);
    if (path && route.peek() === from) go(path, { replace: true });
  }
  const presets = PRESETS.map((each) => (
    <label class="preset">
      <input type="radio" name="format" value={each.format} checked={each === preset} onChange={() => choose(each)} />
      <strong>{each.title}</strong>
      <span class="muted">{PITCHES[each.title]}</span>
    </label>
  ));
  return (
    <div class="page narrow">
      <header>
        {club && <a href={`#/c/${club.club}`}>{club.name}</a>}
        <h1>{title}</h1>
      </header>
      {club && note && <p class="muted">{note}</p>}
      <Form kind="panel stack" action={submitted}>
        <div class="presets" role="radiogroup" aria-label="Kind of tournament">
          {presets}
        </div>
        <TitleField value={preset.title} />
        <GamePicker />
        <div class="pair" key={preset}>
          {numberField(LENGTHS[preset.format], "deals", preset.deals, 1, 20)}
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
            <div class="pair" key={preset}>
              {numberField("Minutes for a deal", "minutes", preset.minutes, 1, 1440)}
              {breakField(preset)}
            </div>
            <div class="pair">
              {numberField("Seats", "seats", 1000, 2, 1000)}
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
        <Submit>{verb}</Submit>
      </Form>
    </div>
  );
}
