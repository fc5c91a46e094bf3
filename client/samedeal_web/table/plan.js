// Where each card lies on a table of a given size. All lengths are in pixels.

import { hasStock } from "../rules/games.js";

export const ASPECT = 1.4;
const PITCH = 1.1;
const WIDEST = 118;
// Below this width a card shows its small drawing, whose top strip is deeper.
const SMALL_BELOW = 66;

/** @typedef {{x: number, y: number, scale?: number}} Spot */
/** @typedef {{x: number, y: number, width: number, height: number}} Area */

export class Plan {
  #game;

  /** @param {Game} game @param {number} width @param {number} height @param {number} label The space for a pile's number. */
  constructor(game, width, height, label) {
    this.#game = game;
    const covered = game.pile_limit ? game.pile_limit - 1 : game.dealt / game.piles + 3;
    const fitting = (/** @type {number} */ rows) => {
      const tall = (height - rows * label) / (ASPECT + 0.2 + rows * (ASPECT + 0.15 + covered * 0.33));
      return Math.min(WIDEST, width / (Math.ceil(game.piles / rows) * PITCH), tall);
    };
    // On a phone held upright, twelve piles make two rows of six.
    const rows = fitting(2) > fitting(1) * 1.25 ? 2 : 1;
    this.columns = Math.ceil(game.piles / rows);
    this.width = Math.max(8, Math.floor(fitting(rows)));
    this.height = Math.round(this.width * ASPECT);
    this.small = this.width < SMALL_BELOW;
    this.pitch = Math.min(width / this.columns, this.width * 1.25);
    this.span = this.pitch * (this.columns - 1) + this.width;
    this.left = (width - this.span) / 2;
    this.label = label;
    this.top = this.height + this.width * 0.2;
    this.rowHeight = (height - this.top) / rows;
  }

  /**
   * @param {string} stack `s`, `w`, a pile's number, or `f` and a foundation's index.
   * @param {number} index Of the card, from the bottom.
   * @param {number} count Of the stack's cards.
   * @returns {Spot}
   */
  spot(stack, index = 0, count = 1) {
    if (stack === "s") return { x: this.left, y: 0 };
    if (stack === "w") {
      const step = this.width * (this.small ? 0.56 : 0.42);
      const fanned = 1 + Math.floor((this.span - this.pitch - this.width) / step);
      return { x: this.left + this.pitch + step * Math.max(0, index - Math.max(0, count - fanned)), y: 0 };
    }
    if (stack[0] === "f") {
      const homes = this.#game.foundations.length;
      const scale = Math.min(1, this.span / (this.pitch * (homes - 1) + this.width));
      const indent = (Math.max(0, this.columns - homes) * this.pitch) / 2;
      const x = this.left + indent + Number(stack.slice(1)) * this.pitch * scale;
      return { x, y: (this.height * (1 - scale)) / 2, scale };
    }
    const pile = Number(stack) - 1;
    const room = this.rowHeight - this.label - this.height - 4;
    const step = Math.min(this.width * (this.small ? 0.48 : 0.38), room / Math.max(1, count - 1));
    return {
      x: this.left + (pile % this.columns) * this.pitch,
      y: this.top + Math.floor(pile / this.columns) * this.rowHeight + this.label + index * step,
    };
  }

  /** What a finger may touch to mean a place. @param {string} place `s`, `w`, `f` or a pile's number. @returns {Area} */
  area(place) {
    const { x, y } = this.spot(place === "f" ? "f0" : place);
    const margin = (this.pitch - this.width) / 2;
    const across = (/** @type {number} */ width) => ({ x: x - margin, width: width + 2 * margin });
    if (place === "s") return { ...across(this.width), y, height: this.height };
    if (place === "w") return { ...across(this.span - this.pitch), y, height: this.height };
    if (place === "f") return { ...across(this.span - 2 * (x - this.left)), y: 0, height: this.height };
    return { ...across(this.width), y: y - this.label, height: this.rowHeight };
  }
}

/** The places of a game, in reading order. @param {Game} game */
export function placesOf(game) {
  const piles = Array.from({ length: game.piles }, (_, n) => String(n + 1));
  return [...(hasStock(game) ? ["s", "w"] : []), ...(game.foundations ? ["f"] : []), ...piles];
}
