// Bare standings on a transparent page, for a stream.

import { fill, h } from "../parts/dom.js";
import { Bars } from "../parts/standings.js";
import { standingsOf } from "../scenes/race_layout.js";
import { enter } from "./room.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

/** @param {ScreenContext} context */
export async function overlay(context) {
  const room = await enter(context);
  const element = h("div", "overlay");
  /** @type {Bars | undefined} */
  let bars;
  context.keepDrawing(() => {
    if (!room.race) return;
    if (!bars) {
      bars = new Bars(room.race.game, Number(context.query.get("rows")) || 10);
      fill(element, bars.element);
    }
    bars.show(standingsOf(room.race));
  });
  return element;
}
