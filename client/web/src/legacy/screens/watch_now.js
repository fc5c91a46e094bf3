// Shows the best race in play, stays with it to its end, and then moves on to the next.

import { linkButton } from "../parts/controls.js";
import { h, setText } from "../parts/dom.js";
import { isTyping } from "../parts/focus.js";
import { ROOMS_EVERY_MS } from "../parts/live_rooms.js";
import { go } from "../parts/navigation.js";
import { ScreenContext } from "../parts/screen_context.js";
import { stageFor } from "./room.js";

/** @import {Room} from "../../net/room" */

const RESULT_MS = 5000;

const nothingOn = () =>
  h(
    "div",
    "page narrow centred",
    h("h1", "", "Nobody is racing just now"),
    h("p", "muted", "Leave this page open, and the next public race will show here. Or be the one who starts it."),
    h("div", "actions", linkButton("Start a race", "#/", "primary"), linkButton("Tournaments", "#/tournaments")),
  );

/** @param {ScreenContext} context */
export async function watchNow(context) {
  const { session, link } = context;
  context.title("Watch now");
  const [bar, view] = [h("p", { class: "now-bar", role: "status" }), h("div", "", nothingOn())];
  /** @type {Room | null} */
  let room = null;
  let [ending, racedAt, withoutCards] = [new AbortController(), 0, false];
  context.atEnd(() => ending.abort());

  /** Only a race with cards to see takes the place of one that has yet to end. @param {Protocol.RoomSummary} featured */
  const isDue = (featured) => {
    if (!room) return true;
    if ((featured.room === room.code && !room.gone) || isTyping()) return false;
    return room.running ? withoutCards && !featured.sealed : performance.now() - racedAt > RESULT_MS;
  };
  const moveOn = async () => {
    const { featured } = await link.ask("rooms");
    if (!featured || !isDue(featured) || context.signal.aborted) return;
    const next = new AbortController();
    context.atEnd(() => next.abort());
    // It may have closed since it was listed.
    const found = await session.visit(featured.room, next.signal).catch(() => null);
    if (!found || context.signal.aborted) return;
    ending.abort();
    [room, ending, withoutCards] = [found, next, featured.sealed];
    view.replaceChildren(stageFor(new ScreenContext(session, next.signal), found));
  };
  await context.keepCurrent({ load: moveOn, show() {}, everyMs: ROOMS_EVERY_MS });
  context.keepDrawing(() => {
    // A player must not be moved on from a room of their own.
    if (room?.seated && !context.signal.aborted) go(`/r/${room.code}`, { replace: true });
    if (room?.running) racedAt = performance.now();
    const news = room?.running ? "The best race in play" : "The next race will show here by itself";
    setText(bar, room ? news : "");
  });
  return h("div", "watch-now", bar, view);
}
