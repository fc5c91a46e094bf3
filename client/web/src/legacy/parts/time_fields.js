// Form fields for a moment and for a span of time.

import { field, select } from "./controls.js";
import { h, setText } from "./dom.js";
import { countdownText, fieldValueOf, momentInFull, spanInWords } from "./times.js";

/**
 * A date and time in the viewer's own zone, which is said back in full as it is typed.
 * @param {string} label @param {string} name @param {Date | null} moment
 */
export function momentField(label, name, moment) {
  const echo = h("small", { class: "note", "aria-live": "polite" });
  const box = h("input", { type: "datetime-local", name, value: moment && fieldValueOf(moment) });
  const sayBack = () => {
    const typed = new Date(box.value);
    const ms = typed.getTime() - Date.now();
    const distance =
      ms < 0 ? "which has passed" : `in ${ms < 3_600_000 ? `${Math.ceil(ms / 60_000)} min` : countdownText(ms)}`;
    setText(echo, box.value ? `${momentInFull(typed)}, ${distance}. Everybody is shown their own time.` : "");
  };
  box.oninput = sayBack;
  sayBack();
  return { element: h("div", "field", field(label, box), echo), box };
}

/** What was typed in a `momentField`, as the server takes it. Throws if it has passed. @param {string} value */
export function futureMoment(value) {
  const moment = new Date(value);
  if (Number.isNaN(moment.getTime())) throw new Error("Give the start a date and a time");
  // The field has no seconds, so the present minute still counts.
  if (moment.getTime() < Date.now() - 60_000) throw new Error(`${momentInFull(moment)} has passed`);
  return moment.toISOString();
}

/**
 * A menu of spans, in seconds. The chosen one is offered even if it is not among the usual ones.
 * @param {string} name @param {number[]} usual @param {number} chosen @param {string} none The label of 0.
 */
export function spanMenu(name, usual, chosen, none = "None") {
  const spans = [...new Set([...usual, chosen])].sort((a, b) => a - b);
  return select(
    { name },
    spans.map((seconds) => [String(seconds), seconds ? spanInWords(seconds) : none]),
    String(chosen),
  );
}
