// Somebody else's board, under their name and score.

import { playerName } from "../legacy/parts/controls.js";
import { h, redraw, setText } from "../legacy/parts/dom.js";
import { ending, nameOf } from "../legacy/parts/wording.js";
import { Table } from "./table.js";

/** @import {Board} from "../rules/board" */
/** @typedef {Standing & {board?: Board, voided?: boolean}} Row */

/** Boards keep this order, or they would swap places with the lead. @param {Protocol.Official} a @param {Protocol.Official} b */
export const byName = (a, b) => a.name.localeCompare(b.name) || a.player.localeCompare(b.player);

class BoardFrame {
  #name = h("span", "name");
  #score = h("span", "muted");
  #table;

  /** @param {Game} game @param {{name: string}} player */
  constructor(game, player) {
    this.#table = new Table(game, `${nameOf(player)}’s board`);
    this.element = h("figure", "frame", h("figcaption", "", this.#name, this.#score), this.#table.element);
  }

  /** Returns its element. @param {Row} row @param {string} [me] */
  show(row, me) {
    redraw(this.#name, row.name, () => playerName(row, row.player === me));
    const facts = [row.voided && "voided", row.status !== "playing" && ending(row)];
    setText(this.#score, [...facts.filter(Boolean), `${row.score} of ${this.#table.game.goal}`].join(" · "));
    if (row.board) this.#table.show(row.board);
    return this.element;
  }
}

/** Returns a function that draws a row in its player's own frame, which is made when first needed. @param {Game} game */
export function boardFrames(game) {
  /** @type {Map<string, BoardFrame>} */
  const frames = new Map();
  return (/** @type {Row} */ row, /** @type {string | undefined} */ me = undefined) => {
    const frame = frames.get(row.player) ?? new BoardFrame(game, row);
    frames.set(row.player, frame);
    return frame.show(row, me);
  };
}
