// One player's score after each of their moves, with a review's moments numbered on it.

import { Position } from "../../rules/playback";
import { lineChart } from "./chart.js";
import { h, redraw, svg } from "./dom.js";

export class MomentsChart {
  #cursor = svg("line", { class: "cursor", y1: 0, y2: 100 });
  #flags = h("div", { class: "flags", "aria-hidden": true });
  #length;

  /** @param {Game} game @param {Card[]} cards @param {Protocol.RecordedSeat} seat */
  constructor(game, cards, seat) {
    this.#length = Math.max(1, seat.moves.length);
    const position = new Position(game, cards);
    const y = () => 100 - (100 * position.board.progress) / game.goal;
    let path = `M0 ${y()}`;
    seat.moves.forEach(([, move], n) => {
      position.play(move);
      path += `H${this.#x(n + 1)}V${y()}`;
    });
    const axes = { label: "Cards after each move", top: game.goal, from: "Start", to: `Move ${seat.moves.length}` };
    this.element = lineChart([seat], [path], axes, this.#cursor);
    this.element.append(this.#flags);
  }

  /** @param {Protocol.Moment[]} moments @param {number | null} made The moves before the board that is shown. */
  show(moments, made) {
    this.#cursor.style.display = made === null ? "none" : "";
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, this.#x(made ?? 0));
    redraw(this.#flags, moments, () =>
      moments.map(({ move_number }, n) => {
        // Each number has a height of its own, so that moments close together can all be read.
        const flag = h("div", "flag", h("span", "", n + 1));
        Object.assign(flag.style, { left: `${this.#x(move_number - 1)}%`, paddingTop: `${n * 20 + 2}px` });
        return flag;
      }),
    );
  }

  /** @param {number} moves */
  #x(moves) {
    return ((100 * moves) / this.#length).toFixed(2);
  }
}
