// What this browser remembers of tournaments: whose results it has shown, and which rooms were theirs.

import { listAt, remember } from "./storage";

const MOST_SEEN = 200;
const MOST_ROOMS = 40;

export const resultSeen = (code: string) => listAt("seenTournaments").includes(code);

export function noteResultSeen(code: string) {
  if (resultSeen(code)) return;
  remember("seenTournaments", JSON.stringify([code, ...listAt("seenTournaments")].slice(0, MOST_SEEN)));
}

/** The server forgets a room when it closes, and then this leads its link to the table. */
export const tournamentOfRoom = (room: string): string | undefined =>
  listAt<{ room: string; tournament: string }>("tournamentRooms").find((entry) => entry?.room === room)?.tournament;

export function noteTournamentRoom(room: string, tournament: string) {
  if (tournamentOfRoom(room) === tournament) return;
  const rooms = [{ room, tournament }, ...listAt<{ room: string; tournament: string }>("tournamentRooms")];
  remember("tournamentRooms", JSON.stringify(rooms.slice(0, MOST_ROOMS)));
}
