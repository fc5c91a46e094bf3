// Phrases that several screens share.

import { cardLabel } from "../rules/cards.js";

/** @import {Board} from "../rules/board.js" */

/** @type {Record<string, string>} */
const ENDINGS = { won: "won", lost: "no moves", done: "stopped", timeout: "out of time" };

/** @type {Record<string, string>} */
export const PHASES = { lobby: "Open", countdown: "Starting", racing: "Racing", finished: "Finished" };

export const PRIVATE_LINK_WARNING =
  "This race is private, but its replay link gives the cards and a winning line to whoever has it.";

/** @typedef {{status: string, unplayed?: boolean, disqualified?: boolean}} Ended */

/** Why a row counts for nothing, if it does not count. @param {Ended} row */
export const noResult = ({ unplayed, disqualified }) =>
  disqualified ? "disqualified" : unplayed ? "did not play" : null;

/** @param {Ended} row */
export const ending = (row) => noResult(row) ?? ENDINGS[row.status] ?? row.status;

/** `3:07` @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** `3:07.4` @param {number} ms */
export const raceTime = (ms) => `${clock(ms / 1000)}.${Math.floor((ms % 1000) / 100)}`;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} number */
export function ordinal(number) {
  const teen = number % 100 >= 11 && number % 100 <= 13;
  return number + ((!teen && ["", "st", "nd", "rd"][number % 10]) || "th");
}

/** @param {number} change */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** `7♠ from pile 3 to pile 9` @param {Board} board Before the move. @param {Move} move */
export function spokenMove(board, move) {
  const [source, target] = move.split("-");
  const card = target && board.cardsAt(source).at(-1);
  const place = (/** @type {string} */ name) => ({ w: "the waste", f: "a foundation" })[name] ?? `pile ${name}`;
  return card ? `${cardLabel(card)} from ${place(source)} to ${place(target)}` : capital(move);
}

/** @param {{name: string}} player */
export const nameOf = (player) => player.name || "(deleted)";

/** @param {string} timestamp */
export const localTime = (timestamp) =>
  new Date(timestamp).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A daily's day is the same everywhere, so it is not moved to local time. @param {string} day */
export const dayName = (day) => new Date(day).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" });

/** @param {Protocol.RoomEvent} room */
export function roomOptions(room) {
  return [
    room.daily && `daily of ${dayName(room.daily)}`,
    room.quick && (room.rated ? "rated" : "unrated"),
    room.known_deal ? "a deal that somebody may know" : `${room.deal} deal`,
    room.grade,
    `${clock(room.limit_s)} limit`,
    room.undo ? "undo on" : "undo off",
    room.private && !room.daily && "private",
    room.boards === "live" && "live boards",
  ].flatMap((part) => (part ? [capital(part)] : []));
}

/** A name at the start of a sentence. @param {{name: string}} player */
const subject = (player) => player.name || "A former player";

/** `You did not play` @param {Standing} row One with no result. @param {boolean} mine */
function withoutResult(row, mine) {
  if (row.disqualified) return mine ? "You were disqualified" : `${subject(row)} was disqualified`;
  return `${mine ? "You" : subject(row)} did not play`;
}

/** The headline of a result. @param {Standing[]} rows @param {Game} game @param {string} [me] */
export function verdict(rows, game, me) {
  const [best] = rows;
  const mine = rows.find((row) => row.player === me);
  if (rows.length === 1) {
    if (noResult(best)) return withoutResult(best, Boolean(mine));
    const who = mine ? "You" : subject(best);
    return best.status === "won"
      ? `${who} won in ${raceTime(best.time_ms)}`
      : `${who} reached ${best.score} of ${game.goal}`;
  }
  let headline = best === mine ? "You win" : `${subject(best)}${best.ghost ? "’s ghost" : ""} wins`;
  if (rows[1].rank === 1) headline = "A tie for first place";
  if (noResult(best)) headline = "Nobody wins";
  if (mine && noResult(mine)) return `${headline}\n${withoutResult(mine, true)}`;
  return mine && mine.rank > 1 ? `${headline}\nYou came ${ordinal(mine.rank)}` : headline;
}
