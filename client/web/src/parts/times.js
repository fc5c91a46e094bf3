// Spans and moments, in words and in the viewer's own time zone.

import { clock, counted } from "./wording.js";

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
/** @type {[name: string, seconds: number][]} */
const UNITS = [
  ["week", 604_800],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** `2 days` or `90 seconds`: the largest unit that states the span exactly. @param {number} seconds */
export function spanInWords(seconds) {
  const [name, length] = UNITS.find(([, length]) => seconds > 0 && seconds % length === 0) ?? ["second", 1];
  return counted(seconds / length, name);
}

/** `4:07`, `3 h 20 min` or `6 days 23 h`. @param {number} ms */
export function countdownText(ms) {
  const seconds = Math.ceil(ms / 1000);
  const hours = Math.floor(seconds / 3600);
  if (hours === 0) return clock(seconds);
  const rest = (/** @type {number} */ count, /** @type {string} */ unit) => (count ? ` ${count} ${unit}` : "");
  if (hours < 48) return `${hours} h${rest(Math.floor(seconds / 60) % 60, "min")}`;
  return `${Math.floor(hours / 24)} days${rest(hours % 24, "h")}`;
}

/** The moment that is this far off. It is rounded, or the network's delay would turn 19:30 into 19:29. @param {number} ms */
export const momentIn = (ms) => new Date(Math.round((Date.now() + ms) / MINUTE_MS) * MINUTE_MS);

/** `today at 19:30`, or `Thu 7 Jan at 19:30`. @param {Date} moment */
export function momentInWords(moment) {
  const midnight = (/** @type {Date} */ date) => new Date(date).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(moment) - midnight(new Date())) / DAY_MS);
  const year = Math.abs(days) > 180 ? "numeric" : undefined;
  const date = moment.toLocaleDateString(undefined, { weekday: "short", day: "numeric", month: "short", year });
  const day = ["yesterday", "today", "tomorrow"][days + 1] ?? date;
  return `${day} at ${moment.toLocaleTimeString(undefined, { timeStyle: "short" })}`;
}

/** `Thursday 7 January 2027 at 19:30 CET`. @param {Date} moment */
export const momentInFull = (moment) =>
  moment.toLocaleString(undefined, {
    weekday: "long",
    day: "numeric",
    month: "long",
    year: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });

/** A moment as the value of a `datetime-local` field. @param {Date} moment */
export const fieldValueOf = (moment) =>
  new Date(moment.getTime() - moment.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, "2027-01-07T19:30".length);
