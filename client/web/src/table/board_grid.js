// Several players' boards side by side, or one of them followed.

import { select } from "../legacy/parts/controls.js";
import { arrange, h, redraw } from "../legacy/parts/dom.js";
import { nameOf } from "../legacy/parts/wording.js";
import { boardFrames, byName } from "./board_frame.js";

/** @import {Row} from "./board_frame.js" */

const MOST_BOARDS = 8;

export class BoardGrid {
  element = h("div", "board-grid");
  chooser = h("label", "follow");
  /** `all`, `leader` or a player's id. */
  #following = "all";
  /** @type {Row[]} */
  #rows = [];
  /** @type {string | undefined} */
  #me;
  #frameOf;

  /** @param {Game} game */
  constructor(game) {
    this.#frameOf = boardFrames(game);
  }

  /** @param {Row[]} rows Best first. @param {string} [me] */
  show(rows, me) {
    [this.#rows, this.#me] = [rows.filter((row) => row.board), me];
    const chosen =
      this.#following === "leader" ? this.#rows[0] : this.#rows.find((row) => row.player === this.#following);
    const shown = chosen ? [chosen] : this.#rows.slice(0, MOST_BOARDS).sort(byName);
    const frames = shown.map((row) => this.#frameOf(row, me));
    if (arrange(this.element, frames)) this.element.dataset.boards = frames.length > 4 ? "many" : String(frames.length);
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
}
