// What this browser remembers of tournaments: whose results it has shown, and which rooms were theirs.

import { listAt, remember } from "./storage.js";

const MOST_SEEN = 200;
const MOST_ROOMS = 40;

/** @param {string} code */
export const resultSeen = (code) => listAt("seenTournaments").includes(code);

/** @param {string} code */
export function noteResultSeen(code) {
  if (resultSeen(code)) return;
  remember("seenTournaments", JSON.stringify([code, ...listAt("seenTournaments")].slice(0, MOST_SEEN)));
}

/** The server forgets a room when it closes, and then this leads its link to the table. @param {string} room @returns {string | undefined} */
export const tournamentOfRoom = (room) => listAt("tournamentRooms").find((entry) => entry?.room === room)?.tournament;

/** @param {string} room @param {string} tournament */
export function noteTournamentRoom(room, tournament) {
  if (tournamentOfRoom(room) === tournament) return;
  const rooms = [{ room, tournament }, ...listAt("tournamentRooms")];
  remember("tournamentRooms", JSON.stringify(rooms.slice(0, MOST_ROOMS)));
}
