// A room that is no longer open to this page, and where to go from there.

import { GAMES } from "../../rules/games";
import { linkButton } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { dayName } from "../parts/wording.js";
import { dailyPlace } from "./daily_place.js";
import { earlierResult } from "./room_parts.js";

/** @import {Room} from "../../net/room" */
/** @import {Session} from "../../net/session" */
/** @import {Visit} from "../../net/visits" */
/** @import {Child} from "../parts/dom.js" */

/** @param {string} title @param {Child} text @param {Child} links */
const page = (title, text, links) =>
  h(
    "div",
    "page narrow centred closed",
    h("h1", "", title),
    text,
    h("div", "actions", links, linkButton("Back to the lobby", "#/")),
  );

/** @param {string} game */
const searchAgain = (game) => linkButton("Search again", `#/quick/${game}`, "primary");

/** For a page that was in the room until it closed, or until its player was removed. @param {Room} room */
export function goneScene(room) {
  const { gone, state, me } = room;
  const links = [
    state.quick && me && searchAgain(state.game),
    state.tournament && linkButton("Back to the table", `#/t/${state.tournament}`, "primary"),
    state.daily && linkButton("See the daily", `#/daily/${state.daily}`, "primary"),
  ];
  return { element: page(gone ?? "", earlierResult(room, room.race), links), draw() {} };
}

/**
 * For the link of a room that the server does not have.
 * @param {Session} session @param {string} code @param {Visit | undefined} visit @param {AbortSignal} signal
 */
export function closedPage(session, code, visit, signal) {
  const [me, game] = [session.player?.id, GAMES.get(visit?.game ?? "")];
  if (visit?.daily && game && me) {
    const about = h("p", "muted", `${game.title}, ${dayName(visit.daily)}. Its room has closed, and its score stands.`);
    return page("This daily is over", [about, dailyPlace(session, game, visit.daily, me, signal)], null);
  }
  if (visit && !visit.daily) {
    const replay = linkButton("See its last race", `#/replay/${visit.race}`, visit.quick ? "" : "primary");
    return page(`Room ${code} has closed`, null, [visit.quick && searchAgain(visit.game), replay]);
  }
  const advice = "Check the code. A room closes soon after its players go, and a daily’s room after its attempt.";
  const links = [me && linkButton("Your results", `#/player/${me}`, "primary"), linkButton("Dailies", "#/daily")];
  return page(`Room ${code} is not open`, h("p", "muted", advice), links);
}
