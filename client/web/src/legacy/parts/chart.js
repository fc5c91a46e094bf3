// Charts with a line for each player, and the one of their scores over the time of a race.

import { playerName } from "./controls.js";
import { h, svg } from "./dom.js";
import { clock } from "./wording.js";

export const MOST_LINES = 6;

/**
 * @param {Named[]} players @param {string[]} paths Each player's line, in a square of 100 by 100.
 * @param {{label: string, top: number, bottom?: number, from: string, to: string}} axes @param {SVGElement} [cursor]
 */
export function lineChart(players, paths, { label, top, bottom = 0, from, to }, cursor) {
  const lines = paths.map((d, n) => svg("path", { class: `series series-${n}`, d }));
  const picture = { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label };
  const key = players.map((player, n) => h("span", `key series-${n}`, playerName(player)));
  return h(
    "figure",
    "chart",
    h("div", "scale", h("span", "", top), h("span", "", bottom)),
    svg("svg", picture, lines.reverse(), cursor),
    h("figcaption", "", h("span", "", from), h("span", "keys", key), h("span", "", to)),
  );
}

export class Chart {
  #cursor = svg("line", { class: "cursor", y1: 0, y2: 100 });
  #length;

  /** @param {Named[]} players @param {Curve[]} curves @param {number} goal @param {number} length In milliseconds. */
  constructor(players, curves, goal, length) {
    this.#length = Math.max(1, length);
    const paths = curves.slice(0, MOST_LINES).map((curve) => {
      const y = (/** @type {number} */ score) => 100 - (100 * score) / goal;
      const steps = curve.map(([ms, score]) => `H${this.#x(ms)}V${y(score)}`).join("");
      return `M0 ${y(curve[0][1])}${steps}H100`;
    });
    const axes = { label: "Each player's cards over time", top: goal, from: "0:00", to: clock(length / 1000) };
    this.element = lineChart(players.slice(0, MOST_LINES), paths, axes, this.#cursor);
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
