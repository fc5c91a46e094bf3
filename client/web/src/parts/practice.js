// Begins a practice game, without losing a half-played one.

import { noteOffered } from "../net/lesson_progress.js";
import { gameNamed } from "../rules/games.js";
import { button, dialog } from "./controls.js";
import { h } from "./dom.js";
import { named } from "./naming.js";
import { go } from "./navigation.js";
import { counted } from "./wording.js";

/** @import {Room} from "../net/room.js" */
/** @import {Session} from "../net/session.js" */

/** @param {Room} room */
const movesAtStake = ({ race }) => (race?.playing && race.own?.confirmed.state.seq) || 0;

/** @param {Room} room */
const askAbout = (room) =>
  dialog(`You have a half-played ${gameNamed(room.state.game).title} game`, (close) => [
    h(
      "p",
      "muted",
      `It has ${counted(movesAtStake(room), "move")}. A game that you keep waits on the home page for a week.`,
    ),
    h(
      "div",
      "actions",
      button("Give it up", () => close("give up"), "danger"),
      button("Keep both", () => close("keep")),
      button("Go back to it", () => close("back"), "primary"),
    ),
  ]);

/**
 * It takes the place of earlier ones that are over or untouched. Half-played ones of other games are kept.
 * @param {Session} session @param {string} game
 * @param {{from_race?: string, player?: string, from_move?: number, day?: string}} from
 */
export async function practise(session, game, from = {}) {
  noteOffered();
  if (!(await named(session))) return;
  await session.link.ask("ping"); // Its reply is queued behind the boards of the player's earlier games.
  const earlier = session.seats.filter((room) => room.state.practice);
  const spent = earlier.filter((room) => !movesAtStake(room));
  const begun = earlier.findLast((room) => room.state.game === game && movesAtStake(room));
  if (begun) {
    const answer = await askAbout(begun);
    if (answer === "back") go(`/r/${begun.code}`);
    if (answer === "give up") spent.push(begun);
    else if (answer !== "keep") return;
  }
  const room = await session.create({ game, practice: true, ...from });
  go(`/r/${room.code}`);
  await Promise.all(spent.map((old) => session.link.ask("leave", { room: old.code }).catch(() => {})));
}
