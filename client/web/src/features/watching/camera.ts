// Which boards an overlay shows.

import { type Coverage, now } from "../../net";
import { isCaster } from "../staff";

// In a close race the lead changes too often for a viewer to follow each cut.
const LEAST_SHOT_MS = 4000;

/** On a members-only server the overlay is signed in, so it may be sent cards that the public is not. */
const seesTooMuch = ({ rooms }: Coverage) => rooms.some((room) => isCaster(room) || room.race?.own);

/** Returns a function that gives the rows whose boards are on air now. */
export function camera(coverage: Coverage) {
  let [followed, since] = ["", -Infinity];
  return () => {
    const { show, players } = coverage.choice;
    if (show === "table" || seesTooMuch(coverage)) return [];
    const rows = coverage.rows.filter(({ board, disqualified }) => board && !disqualified);
    const chosen = players.flatMap((id) => rows.find(({ player }) => player === id) ?? []);
    if (chosen.length || !rows.length) return chosen;
    // A board that has ended has nothing more to show, until they all have.
    const leader = rows.find(({ status }) => status === "playing");
    const held = leader && now() - since < LEAST_SHOT_MS && rows.find(({ player }) => player === followed);
    const row = held || leader || rows[0];
    if (row.player !== followed) [followed, since] = [row.player, now()];
    return [row];
  };
}
