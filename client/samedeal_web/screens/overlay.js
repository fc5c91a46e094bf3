// Bare standings on a transparent page, for a stream.

import { fill, h } from "../parts/dom.js";
import { Bars } from "../parts/standings.js";
import { field } from "../scenes/race_layout.js";
import { enter } from "./room.js";

/** @import {Visit} from "../parts/screen_context.js" */

/** @param {Visit} visit */
export async function overlay(visit) {
  const room = await enter(visit);
  const element = h("div", "overlay");
  /** @type {Bars | undefined} */
  let bars;
  visit.keepDrawing(() => {
    if (!room.race) return;
    if (!bars) {
      bars = new Bars(room.race.game, Number(visit.query.get("rows")) || 10);
      fill(element, bars.element);
    }
    bars.show(field(room.race));
  });
  return element;
}
