// Each player's score over the time of a race.

import { playerName } from "./controls.js";
import { h, svg } from "./dom.js";
import { clock } from "./wording.js";

const MOST_LINES = 6;

export class Chart {
  #cursor = svg("line", { class: "cursor", y1: 0, y2: 100 });
  #length;

  /** @param {Named[]} players @param {Curve[]} curves @param {number} goal @param {number} length In milliseconds. */
  constructor(players, curves, goal, length) {
    this.#length = Math.max(1, length);
    const lines = curves.slice(0, MOST_LINES).map((curve, n) => {
      const y = (/** @type {number} */ score) => 100 - (100 * score) / goal;
      const steps = curve.map(([ms, score]) => `H${this.#x(ms)}V${y(score)}`).join("");
      return svg("path", { class: `series series-${n}`, d: `M0 ${y(curve[0][1])}${steps}H100` });
    });
    const picture = { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" };
    const key = players.slice(0, MOST_LINES).map((player, n) => h("span", `key series-${n}`, playerName(player)));
    this.element = h(
      "figure",
      "chart",
      h("div", "scale", h("span", "", goal), h("span", "", 0)),
      svg("svg", { ...picture, "aria-label": "Each player's cards over time" }, lines.reverse(), this.#cursor),
      h("figcaption", "", h("span", "", "0:00"), h("span", "keys", key), h("span", "", clock(length / 1000))),
    );
  }

  /** @param {number} ms */
  point(ms) {
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, this.#x(ms));
  }

  /** @param {number} ms */
  #x(ms) {
    return ((100 * ms) / this.#length).toFixed(2);
  }
}
