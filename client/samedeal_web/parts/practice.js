// Begins a practice game.

import { noteOffered } from "../net/lesson_progress.js";
import { named } from "./naming.js";
import { go } from "./navigation.js";

/** @import {Session} from "../net/session.js" */

/**
 * It takes the place of the player's earlier ones, which would count against their open rooms.
 * @param {Session} session @param {string} game
 * @param {{from_race?: string, player?: string, from_move?: number}} from
 */
export async function practise(session, game, from = {}) {
  noteOffered();
  if (!(await named(session))) return;
  const earlier = session.seats.filter((room) => room.state.practice);
  const room = await session.create({ game, practice: true, ...from });
  go(`/r/${room.code}`);
  await Promise.all(earlier.map((old) => session.link.ask("leave", { room: old.code }).catch(() => {})));
}
