// Stepping through days, weeks and months. Days are in UTC, and a week starts on Monday.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { dayName } from "./wording.js";

/** @typedef {"day" | "week" | "month"} Unit */

const DAY_MS = 86_400_000;

/** @param {string} day @param {number} days */
const shifted = (day, days) => new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

/** The first and last days of the day, week or month that holds this day. @param {string} day @param {Unit} unit */
function spanOf(day, unit) {
  if (unit === "day") return [day, day];
  const date = new Date(day);
  if (unit === "week") {
    const monday = shifted(day, -((date.getUTCDay() + 6) % 7));
    return [monday, shifted(monday, 6)];
  }
  const length = new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1, 0)).getUTCDate();
  return [`${day.slice(0, 8)}01`, `${day.slice(0, 8)}${length}`];
}

/** @param {string} day @param {Unit} unit */
export function spanName(day, unit) {
  if (unit === "day") return dayName(day);
  if (unit === "week") return spanOf(day, unit).map(dayName).join(" – ");
  return new Date(day).toLocaleDateString(undefined, { month: "long", year: "numeric", timeZone: "UTC" });
}

/**
 * Buttons for the span before and the span after, and for days a date box between them.
 * @param {Pick<Protocol.Dailies, "day" | "today" | "games">} dailies
 * @param {Unit} unit
 * @param {(day: string, how: {replace: boolean}) => void} choose
 */
export function calendar({ day, today, games }, unit, choose) {
  const earliest = games.map((status) => status.first_day).sort()[0] ?? today;
  const [first, last] = spanOf(day, unit);
  /** @param {string} sign @param {string} side @param {string} to @param {boolean} disabled */
  const step = (sign, side, to, disabled) =>
    button(sign, () => choose(to, { replace: false }), "", { "aria-label": `The ${unit} ${side}`, disabled });
  // Typing a date passes through other dates, which Back should not have to visit.
  const onchange = () => box.value && box.validity.valid && choose(box.value, { replace: true });
  const box = h("input", { type: "date", value: day, min: earliest, max: today, "aria-label": "Day", onchange });
  return h(
    "div",
    "actions",
    step("‹", "before", shifted(first, -1), first <= earliest),
    unit === "day" && box,
    step("›", "after", shifted(last, 1), last >= today),
  );
}
