// A room, for a racer or a spectator. It shows whichever scene the room is in.

import { Refused } from "../../net/link";
import { tournamentOfRoom } from "../../net/tournament_memory";
import { visitTo } from "../../net/visits";
import { gameNamed } from "../../rules/games";
import { notify } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { go } from "../parts/navigation.js";
import { roomName } from "../parts/tournament_wording.js";
import { closedPage, goneScene } from "../scenes/closed.js";
import { lobbyScene } from "../scenes/lobby.js";
import { countdownScene, playingScene } from "../scenes/playing.js";
import { roomChat } from "../scenes/room_chat.js";
import { showRules, unratedNote } from "../scenes/room_parts.js";
import { watchingScene } from "../scenes/watching.js";

/** @import {Race} from "../../net/race" */
/** @import {Room} from "../../net/room" */
/** @import {ScreenContext} from "../parts/screen_context.js" */
/** @typedef {{element: HTMLElement, draw: () => void}} Scene */

/** Whoever has not asked for the next race keeps the last one's result, even if the room closes. @param {Room} place */
function keepsResult(place) {
  const { race, me, state } = place;
  if (!me) return race?.over && !(place.can("start") && state.phase === "lobby");
  return race?.over && (state.tournament || (race.mine && !me.ready));
}

/** @param {Room} place @returns {[key: string, build: (signal: AbortSignal) => Scene]} */
function sceneOf(place) {
  const { race, state, gone } = place;
  /** @param {Race} race @returns {ReturnType<typeof sceneOf>} */
  const watching = (race) => [`watching ${race.id}`, (signal) => watchingScene(place, race, signal)];
  const running = state.phase === "countdown" || state.phase === "racing";
  // A result arrives just ahead of the room event that ends the race.
  if (race?.over && (running || keepsResult(place))) return watching(race);
  if (gone) return ["gone", () => goneScene(place)];
  if (!race || !running) return ["lobby", () => lobbyScene(place)];
  const { own } = race;
  if (state.phase === "countdown" || (place.me && !own)) return [`countdown ${race.id}`, () => countdown(place, race)];
  if (own && race.playing) return [`playing ${race.id}`, (signal) => playingScene(place, race, own, signal)];
  return watching(race);
}

/** @param {Room} place @param {Race} race */
function countdown(place, race) {
  const scene = countdownScene(place, race);
  scene.element.append(unratedNote(place.state.unrated) || "");
  return scene;
}

/** While a room is on the screen, the site's Rules link opens its game's rules over it. @param {Room} place @param {AbortSignal} signal */
function takeOverRulesLink(place, signal) {
  const open = (/** @type {Event} */ event) => {
    event.preventDefault();
    showRules(gameNamed(place.state.game));
  };
  document.querySelector('#top a[href^="#/rules"]')?.addEventListener("click", open, { signal });
}

/** @param {ScreenContext} context @param {Room} place */
export function stageFor(context, place) {
  const chat = roomChat(place, context.signal);
  const stage = h("div", "stage");
  let [current, ending, hosting, raceId] = ["", new AbortController(), place.hosting, place.race?.id];
  /** @type {Scene} */
  let scene;
  context.atEnd(() => ending.abort());
  context.keepDrawing(() => {
    if (place.left) return go("/", { replace: true });
    // Somebody may practise while another tab finds them a rival.
    const match = place.session.racing.find(({ state }) => state.quick && state.phase === "countdown");
    if (match && place.state.practice && !document.hidden) return go(`/r/${match.code}`);
    if (place.hosting && !hosting && !place.state.fixed_seats) notify("You are the host now");
    // Nothing may hide the start of a race.
    if (place.race?.id !== raceId) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    [hosting, raceId] = [place.hosting, place.race?.id];
    const [key, build] = sceneOf(place);
    if (key !== current) {
      ending.abort();
      [current, ending] = [key, new AbortController()];
      scene = build(ending.signal);
      chat.show(stage, scene);
    }
    scene.draw();
    chat.draw();
  });
  return stage;
}

/** @param {ScreenContext} context */
export async function room(context) {
  /** @type {Room} */
  let place;
  try {
    place = await context.session.visit(context.code, context.signal);
  } catch (error) {
    if (!(error instanceof Refused && error.code === "not_found")) throw error;
    const tournament = tournamentOfRoom(context.code);
    if (tournament && !context.signal.aborted) return void go(`/t/${tournament}`, { replace: true });
    return closedPage(context.session, context.code, visitTo(context.code), context.signal);
  }
  context.title(roomName(place.state));
  takeOverRulesLink(place, context.signal);
  return stageFor(context, place);
}
