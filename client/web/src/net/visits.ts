// The last race of each room that this browser was lately in. The server forgets a room when it
// closes, so this is what lets the room's link lead to its result afterwards.

import { listAt, remember } from "./storage";

export type Visit = { room: string; race: string; game: string; daily?: string | null; quick?: boolean };

const MOST_VISITS = 20;

const visits = () => listAt<Visit>("visits").filter((visit) => visit?.room);

export function noteVisit({ room, game, daily, quick }: Protocol.RoomEvent, race: string) {
  const others = visits().filter((visit) => visit.room !== room);
  remember("visits", JSON.stringify([{ room, race, game, daily, quick }, ...others].slice(0, MOST_VISITS)));
}

export const visitTo = (code: string) => visits().find((visit) => visit.room === code);
