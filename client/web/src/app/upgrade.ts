// Loads the page again once the server has a new client, at a moment when that loses nothing.

import { hasDrafts } from "../features/chat";
import { isOutdated, reloadedWithin, session } from "../net";
import { route } from "../ui";
import { SCREENS } from "./screens";

const LOOK_EVERY_MS = 1000;
// Long enough to read a result, and for a round or a rematch that follows at once to begin.
const QUIET_LOOKS = 3;
const BETWEEN_RELOADS_MS = 60_000;

const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=range])";

/** Whether the page has an open dialog, or a field with something typed in it. */
const isTyping = () =>
  document.querySelector("dialog") !== null ||
  [...document.querySelectorAll<HTMLInputElement>(TEXT_FIELDS)].some((box) => box.value !== box.defaultValue);

export function reloadAfterUpgrades() {
  let [notBefore, quiet] = [0, 0];
  // An entrant who is not connected as a round starts gets no seat in it.
  session.on("round_soon", ({ starts_in_ms }) => {
    notBefore = Math.max(notBefore, performance.now() + starts_in_ms);
  });
  const busy = () =>
    !session.link.connected ||
    performance.now() < notBefore ||
    reloadedWithin(BETWEEN_RELOADS_MS) ||
    [...session.rooms.values()].some((room) => room.running || (room.seated && room.me?.ready)) ||
    SCREENS.get(route.value.name)?.fragile ||
    isTyping() ||
    hasDrafts();
  setInterval(() => {
    quiet = isOutdated() && !busy() ? quiet + 1 : 0;
    if (quiet === QUIET_LOOKS) location.reload();
  }, LOOK_EVERY_MS);
}
