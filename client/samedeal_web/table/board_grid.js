// Several players' boards side by side, or one of them followed.

import { playerName, select } from "../parts/controls.js";
import { h, redraw, setText } from "../parts/dom.js";
import { ending, nameOf } from "../parts/wording.js";
import { Table } from "./table.js";

/** @import {Board} from "../rules/board.js" */
/** @typedef {Standing & {board?: Board, voided?: boolean}} Row */

const MOST_BOARDS = 8;

export class BoardGrid {
  element = h("div", "board-grid");
  chooser = h("label", "follow");
  /** @type {Map<string, {frame: HTMLElement, name: HTMLElement, score: HTMLElement, table: Table}>} */
  #frames = new Map();
  /** `all`, `leader` or a player's id. */
  #following = "all";
  /** @type {Row[]} */
  #rows = [];
  /** @type {string | undefined} */
  #me;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {Row[]} rows Best first. @param {string} [me] */
  show(rows, me) {
    [this.#rows, this.#me] = [rows.filter((row) => row.board), me];
    const chosen =
      this.#following === "leader" ? this.#rows[0] : this.#rows.find((row) => row.player === this.#following);
    // In a fixed order, or the boards would swap places with the lead.
    const byName = (/** @type {Row} */ a, /** @type {Row} */ b) =>
      a.name.localeCompare(b.name) || a.player.localeCompare(b.player);
    const frames = (chosen ? [chosen] : this.#rows.slice(0, MOST_BOARDS).sort(byName)).map((row) => this.#draw(row));
    const { children } = this.element;
    if (frames.length !== children.length || frames.some((frame, n) => frame !== children[n])) {
      this.element.replaceChildren(...frames);
      this.element.dataset.boards = frames.length > 4 ? "many" : String(frames.length);
    }
    const players = [...this.#rows]
      .sort(byName)
      .map((row) => /** @type {[string, string]} */ ([row.player, nameOf(row)]));
    redraw(this.chooser, players, () => players.length > 1 && ["Follow", this.#menu(players)]);
  }

  /** @param {[string, string][]} players */
  #menu(players) {
    const onchange = (/** @type {{target: HTMLSelectElement}} */ event) => {
      this.#following = event.target.value;
      this.show(this.#rows, this.#me);
    };
    const all = players.length > MOST_BOARDS ? `The top ${MOST_BOARDS}` : "Everybody";
    return select({ onchange }, [["all", all], ["leader", "The leader"], ...players], this.#following);
  }

  /** @param {Row} row */
  #draw(row) {
    let parts = this.#frames.get(row.player);
    if (!parts) {
      const [name, score, table] = [
        h("span", "name"),
        h("span", "muted"),
        new Table(this.#game, `${nameOf(row)}’s board`),
      ];
      parts = { frame: h("figure", "frame", h("figcaption", "", name, score), table.element), name, score, table };
      this.#frames.set(row.player, parts);
    }
    redraw(parts.name, row.name, () => playerName(row, row.player === this.#me));
    const facts = [row.voided && "voided", row.status !== "playing" && ending(row.status)];
    setText(parts.score, [...facts.filter(Boolean), `${row.score} of ${this.#game.goal}`].join(" · "));
    if (row.board) parts.table.show(row.board);
    return parts.frame;
  }
}
