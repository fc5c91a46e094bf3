// A room, for a racer or a spectator. It shows whichever scene the room is in.

import { linkButton } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { go } from "../parts/navigation.js";
import { lobbyScene } from "../scenes/lobby.js";
import { countdownScene, playingScene } from "../scenes/playing.js";
import { watchingScene } from "../scenes/watching.js";

/** @import {Room} from "../net/room.js" */
/** @import {ScreenContext} from "../parts/screen_context.js" */
/** @typedef {{element: HTMLElement, draw: () => void}} Scene */

/** The room that the address names: by the player's seat in it, or else watched. @param {ScreenContext} context */
export async function enter({ session, parts, signal }) {
  const code = (parts[0] ?? "").toUpperCase();
  return session.seats.find((seat) => seat.code === code) ?? (await session.watch(code, signal));
}

/** @param {Room} place @returns {[key: string, build: (signal: AbortSignal) => Scene]} */
function sceneOf(place) {
  const { race, state, gone } = place;
  if (gone) {
    const element = h(
      "div",
      "page narrow centred",
      h("h1", "", gone),
      linkButton("Back to the lobby", "#/", "primary"),
    );
    return ["gone", () => ({ element, draw() {} })];
  }
  // Whoever has not asked for a rematch yet keeps the result on the screen.
  if (!race || (state.phase === "lobby" && (place.me?.ready || !race.own))) return ["lobby", () => lobbyScene(place)];
  const awaited = !race.over && !race.own && place.me;
  if (state.phase === "countdown" || awaited) return [`countdown ${race.id}`, () => countdownScene(place, race)];
  const { own } = race;
  if (own && race.playing) return [`playing ${race.id}`, (signal) => playingScene(place, race, own, signal)];
  return [`watching ${race.id}`, () => watchingScene(place, race)];
}

/** @param {ScreenContext} context */
export async function room(context) {
  const place = await enter(context);
  context.title(place.state.daily ? "Daily" : `Room ${place.code}`);
  const stage = h("div", "stage");
  let [current, ending] = ["", new AbortController()];
  /** @type {Scene} */
  let scene;
  context.atEnd(() => ending.abort());
  context.keepDrawing(() => {
    if (place.left) return go("/", { replace: true });
    const [key, build] = sceneOf(place);
    if (key !== current) {
      ending.abort();
      [current, ending] = [key, new AbortController()];
      scene = build(ending.signal);
      stage.replaceChildren(scene.element);
    }
    scene.draw();
  });
  return stage;
}
