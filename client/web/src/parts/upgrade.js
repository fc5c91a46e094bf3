// Loads the page again once the server has a new client, at a moment when that loses nothing.

import { SITE } from "../net/site.js";
import { hasDrafts } from "./chat.js";
import { isTyping } from "./focus.js";

/** @import {Session} from "../net/session.js" */

const LOOK_EVERY_MS = 1000;
// Long enough to read a result, and for a round or a rematch that follows at once to begin.
const QUIET_LOOKS = 3;
// While a cluster is upgraded node by node, a reload can bring the old client again.
const BETWEEN_RELOADS_MS = 60_000;
// These hold a search, a position or a secret that is shown only once.
const BUSY_SCREENS = ["quick", "lessons", "replay", "review", "analysis", "account"];

/** @param {Session} session */
export function reloadAfterUpgrades(session) {
  const own = () => document.querySelector("meta[name=web-client]")?.getAttribute("content");
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  let [notBefore, quiet] = [arrival?.type === "reload" ? BETWEEN_RELOADS_MS : 0, 0];
  // An entrant who is not connected as a round starts gets no seat in it.
  session.addEventListener("round_soon", (event) => {
    notBefore = Math.max(notBefore, performance.now() + /** @type {CustomEvent} */ (event).detail.starts_in_ms);
  });
  const busy = () =>
    !session.link.connected ||
    performance.now() < notBefore ||
    [...session.rooms.values()].some((room) => room.running || (room.seated && room.me?.ready)) ||
    BUSY_SCREENS.includes(document.body.dataset.screen ?? "") ||
    isTyping() ||
    hasDrafts();
  setInterval(() => {
    quiet = SITE.web_client && SITE.web_client !== own() && !busy() ? quiet + 1 : 0;
    if (quiet === QUIET_LOOKS) location.reload();
  }, LOOK_EVERY_MS);
}
