// The last race of each room that this browser was lately in. The server forgets a room when it
// closes, so this is what lets the room's link lead to its result afterwards.

import { recall, remember } from "./storage.js";

/** @typedef {{room: string, race: string, game: string, daily?: string | null, quick?: boolean}} Visit */

const MOST_VISITS = 20;

/** @returns {Visit[]} */
function visits() {
  try {
    return JSON.parse(recall("visits") ?? "[]").filter((/** @type {Visit} */ visit) => visit.room);
  } catch {
    return [];
  }
}

/** @param {Protocol.RoomEvent} state @param {string} race */
export function noteVisit({ room, game, daily, quick }, race) {
  const others = visits().filter((visit) => visit.room !== room);
  remember("visits", JSON.stringify([{ room, race, game, daily, quick }, ...others].slice(0, MOST_VISITS)));
}

/** @param {string} code */
export const visitTo = (code) => visits().find((visit) => visit.room === code);
