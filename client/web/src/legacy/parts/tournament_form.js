// The fields that describe a tournament, and the presets that fill them in. The start is not among them.

import { field, numberBox, select, textBox, tick } from "./controls.js";
import { fill, h } from "./dom.js";
import { chosenGame, gamePicker } from "./game_picker.js";
import { spanMenu } from "./time_fields.js";
import { capital } from "./wording.js";

/** @typedef {Pick<Protocol.TournamentView, "format" | "open_s" | "break_s">} Timing */
/** @typedef {Timing & {title: string, about: string, deals: number, minutes: number}} Preset */

export const STRENGTHS = ["easy", "medium", "hard"];
const MAX_NAME_LENGTH = 60;
const [HOUR, DAY] = [3600, 86_400];
const BREAKS = [0, 15, 30, 60, 120, 300, 600, 1800, HOUR];
const OPEN_SPANS = [HOUR, 3 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, 14 * DAY, 31 * DAY];

/** @type {Preset[]} */
const PRESETS = [
  {
    title: "Club night",
    about: "Five rounds, all played together.",
    ...{ format: "rounds", deals: 5, minutes: 10, break_s: 60, open_s: 0 },
  },
  {
    title: "League night",
    about: "Three rounds. Whoever misses one has two days to play it.",
    ...{ format: "rounds", deals: 3, minutes: 10, break_s: 60, open_s: 2 * DAY },
  },
  {
    title: "Week-long open",
    about: "Seven deals, played whenever you like.",
    ...{ format: "anytime", deals: 7, minutes: 15, break_s: 30, open_s: 7 * DAY },
  },
  {
    title: "Knockout",
    about: "The last-placed drop out, until two meet in a final.",
    ...{ format: "knockout", deals: 6, minutes: 5, break_s: 30, open_s: 0 },
  },
];

/** @param {string} value */
export const nameField = (value) => field("Name", textBox("name", { value, maxlength: MAX_NAME_LENGTH }));

/** @param {Timing} timing */
export const breakField = ({ format, break_s }) =>
  format !== "anytime" && field("Break between rounds", spanMenu("break_s", BREAKS, break_s));

/** @param {Timing} timing */
export function openField({ format, open_s }) {
  if (format === "anytime") return field("Open for", spanMenu("open_s", OPEN_SPANS, open_s));
  return format === "rounds" && field("Time to catch up", spanMenu("open_s", [0, ...OPEN_SPANS], open_s));
}

/** @param {(preset: Preset) => void} choose */
const presetChoice = (choose) =>
  h(
    "div",
    { class: "presets", role: "radiogroup", "aria-label": "Kind of tournament" },
    PRESETS.map((preset, n) =>
      h(
        "label",
        "preset",
        h("input", { type: "radio", name: "preset", value: n, checked: n === 0, onchange: () => choose(preset) }),
        h("strong", "", preset.title),
        h("span", "muted", preset.about),
      ),
    ),
  );

/** @param {HTMLElement} timing The fields that the preset fills in. */
function moreOptions(timing) {
  const grades = STRENGTHS.map((grade) => /** @type {[string, string]} */ ([grade, capital(grade)]));
  const element = h(
    "details",
    "",
    h("summary", "", "More options"),
    h(
      "div",
      "stack",
      timing,
      h(
        "div",
        "pair",
        field("Seats", numberBox("seats", 1000, 2, 1000)),
        field("Difficulty", select({ name: "grade" }, [["", "Any winnable deal"], ...grades])),
      ),
      tick("undo", "Allow undo", true),
      tick("blind", "Blind: hide each deal’s results until nobody can still play it", false),
      tick("allow_bots", "Let people enter their own bots", false),
    ),
  );
  // The browser can point at a wrong value only if its field is in view.
  element.addEventListener("invalid", () => element.setAttribute("open", ""), { capture: true });
  return element;
}

/**
 * The fields, in two parts, so that a form can put its own between them.
 * @param {(preset: Preset) => void} changed Also called at once.
 */
export function tournamentFields(changed) {
  const [name, length, timing] = [h("div"), h("div", "pair"), h("div", "pair")];
  const choose = (/** @type {Preset} */ preset) => {
    const typed = name.querySelector("input");
    if (!typed || typed.value === typed.defaultValue) fill(name, nameField(preset.title));
    const deals = { anytime: "Deals", rounds: "Rounds", knockout: "Rounds, at most" }[preset.format];
    fill(length, field(deals, numberBox("deals", preset.deals, 1, 20)), openField(preset));
    fill(timing, field("Minutes for a deal", numberBox("minutes", preset.minutes, 1, 1440)), breakField(preset));
    changed(preset);
  };
  choose(PRESETS[0]);
  const bots = h(
    "div",
    { class: "ticks", role: "group", "aria-label": "House bots" },
    h("span", "muted", "House bots"),
    STRENGTHS.map((strength) => tick(`bot_${strength}`, capital(strength), false)),
  );
  return { main: [presetChoice(choose), name, gamePicker(), length], more: [bots, moreOptions(timing)] };
}

/** What was filled in, as fields of `create_tournament`. @param {Record<string, string>} fields */
export function tournamentOptionsOf(fields) {
  const preset = PRESETS[Number(fields.preset)];
  return {
    name: fields.name,
    game: chosenGame().name,
    format: preset.format,
    deals: Number(fields.deals),
    seats: Number(fields.seats),
    limit_s: Number(fields.minutes) * 60,
    break_s: Number(fields.break_s ?? preset.break_s),
    open_s: Number(fields.open_s ?? preset.open_s),
    grade: fields.grade || null,
    undo: "undo" in fields,
    blind: "blind" in fields,
    allow_bots: "allow_bots" in fields,
    bots: STRENGTHS.filter((strength) => `bot_${strength}` in fields),
  };
}
