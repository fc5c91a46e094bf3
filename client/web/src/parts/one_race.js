// Keeps a player from missing a race of theirs, or from ending up in two by accident.

import { gameNamed } from "../rules/games.js";
import { button, dialog, linkButton } from "./controls.js";
import { h, redraw } from "./dom.js";
import { namedToPlay } from "./naming.js";
import { go } from "./navigation.js";
import { dealName } from "./tournament_wording.js";

/** @import {Room} from "../net/room.js" */
/** @import {Session} from "../net/session.js" */

/** @param {Room} room */
function raceName({ state }) {
  if (state.tournament) return `${dealName(state)} of your tournament`;
  return `Your ${gameNamed(state.game).title} ${state.daily ? "daily" : "race"}`;
}

/** @param {Room} room */
export const raceNews = (room) => `${raceName(room)} ${room.state.phase === "countdown" ? "is starting" : "has begun"}`;

/**
 * Show the way to a race that the player is in but is not looking at.
 * @param {Element} element @param {Session} session @param {string | null} shown The code of the room on the screen.
 */
export function drawRaceCall(element, session, shown) {
  const room = session.racing.findLast(({ code }) => code !== shown);
  const news = room && raceNews(room);
  redraw(
    element,
    [room?.code, news],
    () => room && [h("span", "", news), linkButton("Go to it", `#/r/${room.code}`, "small")],
  );
}

/**
 * What the player is doing already, and what will become of it.
 * @param {Session} session @param {string} [search] The game, if what begins is a search.
 * @returns {{title: string, outcome: string, room?: Room} | null}
 */
function clashOf(session, search) {
  const [running] = session.racing;
  if (running) {
    const outcome = "Its clock will not stop, and if you go on you will be in two races at once.";
    return { title: `${raceName(running)} is still running`, outcome, room: running };
  }
  const searched = session.otherTabs.searchedGame;
  if (searched && searched !== search) {
    const outcome = search ? "This search will replace it." : "That search will end when this race begins.";
    return { title: `Another tab is finding you a ${gameNamed(searched).title} rival`, outcome };
  }
  const promised = session.seats.find((room) => room.state.phase === "lobby" && room.me?.ready && !room.state.practice);
  if (!promised) return null;
  const outcome = "Once another race of yours begins, you are no longer ready there.";
  return { title: `You are ready in room ${promised.code}`, outcome, room: promised };
}

/**
 * Resolves to whether the player has a name and, told of any race or search of theirs, wants to begin another.
 * @param {Session} session @param {string} [search] The game, if what begins is a search.
 */
export async function readyToBegin(session, search) {
  if (!(await namedToPlay(session))) return false;
  const clash = clashOf(session, search);
  if (!clash) return true;
  const { title, outcome, room } = clash;
  const answer = await dialog(title, (close) => [
    h("p", "muted", outcome),
    h(
      "div",
      "actions",
      button("Cancel", close),
      button("Start anyway", () => close("start")),
      room && button("Go back to it", () => close("back"), "primary"),
    ),
  ]);
  if (room && answer === "back") go(`/r/${room.code}`);
  return answer === "start";
}
