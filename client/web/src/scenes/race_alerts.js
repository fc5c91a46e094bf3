// Tells a player by a sound and by the tab's title that a race of theirs begins.

import { raceNews } from "../parts/one_race.js";
import { allowSounds, sound } from "../parts/sounds.js";
import { setTitle } from "../parts/tab_title.js";
import { preferred } from "../table/preferences.js";

/** @import {Session} from "../net/session.js" */

// A page that is opened later in a race than this makes no sound.
const FRESH_MS = 3000;

/** Returns a function to call after any change, with the code of the room on the screen. @param {Session} session */
export function raceAlerts(session) {
  /** The tunes that were due, each after its race's id. @type {Set<string>} */
  const told = new Set();
  for (const type of ["click", "keydown"]) addEventListener(type, () => preferred("sounds") && allowSounds());
  return (/** @type {string | null} */ shown) => {
    for (const { race, state } of session.racing) {
      const tune = state.phase === "countdown" ? "starting" : "begun";
      if (!race || told.has(race.id + tune)) continue;
      told.add(race.id + tune);
      if (preferred("sounds") && race.ownTime < FRESH_MS) sound(tune);
    }
    const room = session.racing.findLast(
      ({ code, state }) => state.phase === "countdown" || code !== shown || document.hidden,
    );
    setTitle({ news: room ? raceNews(room) : "" });
  };
}
