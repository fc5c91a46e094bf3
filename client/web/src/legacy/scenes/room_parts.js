// What the lobby and the result both show.

import { button, playerName } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { racingList, rulesDialog } from "../parts/help.js";
import { namedToPlay } from "../parts/naming.js";
import { readyToBegin } from "../parts/one_race.js";
import { counted, PRIVATE_LINK_WARNING, verdict } from "../parts/wording.js";
import { standingsOf } from "./race_layout.js";

/** @import {Race} from "../../net/race" */
/** @import {Room} from "../../net/room" */

/** The rules open over the room, so that whoever reads them is still there when the race starts. @param {Game} game */
export const showRules = (game) => void rulesDialog(game, racingList(game));

/** Offers a spectator a seat, if one is free. @param {Room} room */
export function seatButton(room) {
  const sit = async () => {
    if (await namedToPlay(room.session)) await room.session.join(room.code);
  };
  return room.can("join") && button("Take a seat", sit, room.hosting ? "" : "primary");
}

/** For a host or an official. @param {Room} room */
export function startButton(room, kind = "") {
  const alone = room.me && room.state.players.length === 1;
  const label = room.state.phase === "finished" ? "Start another race" : alone ? "Play alone" : "Start now";
  return room.can("start") && button(label, () => room.start(), kind);
}

/** Says that the player is ready, once they know of any other race or search of theirs. @param {Room} room */
export const getReady = async (room) => (await readyToBegin(room.session)) && room.ready();

/** @param {Room} room */
export const lapsedNote = (room) =>
  room.lapsed &&
  h("p", { class: "waiting", role: "alert" }, "You are no longer ready, so the next race needs your word again.");

/** @param {string | null | undefined} why */
export const unratedNote = (why) => why && h("p", "muted unrated", h("strong", "", "Unrated."), ` ${why}.`);

/** @param {Room} room */
export const privateLinkNote = (room) => room.state.private && h("p", "muted fine-print", PRIVATE_LINK_WARNING);

/** The items of the tally for those who have left. @param {Room} room */
export const leaverWins = (room) =>
  room.leavers.map(({ player, wins }) =>
    h("li", "", player?.name ? playerName(player) : "A player who left", `: ${counted(wins, "win")}`),
  );

/** One line about a race whose result is no longer on the screen. @param {Room} room @param {Race | null} race */
export function earlierResult(room, race) {
  if (!race?.over || race.calledOff) return null;
  const headline = verdict(standingsOf(race), race.game, room.session.player?.id).replace("\n", ". ");
  // The replay opens in a tab of its own, so that the reader stays in the room.
  const replay = h("a", { href: `#/replay/${race.id}`, target: "_blank" }, "Replay it");
  return h("div", "earlier", h("p", "muted", `Last race: ${headline}. `, replay), privateLinkNote(room));
}
