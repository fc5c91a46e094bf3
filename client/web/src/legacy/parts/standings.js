// Standings: as live bars, and as the table of a result.

import { grid, playerLink, playerName } from "./controls.js";
import { arrange, h, redraw, setText } from "./dom.js";
import { ending, nameOf, noResult, raceTime, signed } from "./wording.js";

export class Bars {
  element = h("ol", { class: "bars", "aria-label": "Standings" });
  /** @type {Map<string, Record<"item" | "rank" | "name" | "score" | "track" | "fill", HTMLElement>>} */
  #lines = new Map();
  #game;
  #most;

  /** @param {Game} game @param {number} most How many rows to show. The player's own is always one. */
  constructor(game, most) {
    this.#game = game;
    this.#most = most;
  }

  /** @param {Standing[]} rows Best first. @param {string} [me] */
  show(rows, me, ranked = rows.length > 1) {
    const shown = rows.slice(0, this.#most);
    const mine = rows.find((row) => row.player === me);
    if (mine && !shown.includes(mine)) shown[shown.length - 1] = mine;
    for (const player of this.#lines.keys()) if (!rows.some((row) => row.player === player)) this.#lines.delete(player);
    const items = shown.map((row) => this.#draw(row, row === mine, ranked));
    arrange(this.element, items);
  }

  /** @param {Standing} row @param {boolean} mine @param {boolean} ranked A player who is alone has no rank. */
  #draw(row, mine, ranked) {
    const { goal } = this.#game;
    const line = this.#lines.get(row.player) ?? this.#newLine(row.player);
    const state = row.away ? "away" : row.status;
    line.item.className = `bar ${mine ? "mine" : ""} ${row.ghost ? "ghost" : ""} ${state}`;
    setText(line.rank, ranked ? String(row.rank) : "");
    redraw(line.name, [row.name, row.bot, mine], () => playerName(row, mine));
    const ended = ending({ ...row, status: state });
    setText(line.score, [ended !== "playing" && ended, !row.unplayed && String(row.score)].filter(Boolean).join(" · "));
    Object.assign(line.track, { ariaLabel: nameOf(row), ariaValueNow: row.score, ariaValueMax: goal });
    line.fill.style.width = `${(100 * row.score) / goal}%`;
    return line.item;
  }

  /** @param {string} player */
  #newLine(player) {
    const [rank, name, score, fill] = ["rank", "name", "score", "fill"].map((kind) => h("span", kind));
    const track = h("span", { class: "track", role: "progressbar" }, fill);
    const line = { item: h("li", "", rank, name, score, track), rank, name, score, track, fill };
    this.#lines.set(player, line);
    return line;
  }
}

/** The wait for drawn cards, if it is long enough to show. @param {{credit_ms?: number}} row */
const creditOf = ({ credit_ms = 0 }) =>
  credit_ms >= 100 && h("span", "credit muted", `+${(credit_ms / 1000).toFixed(1)} s`);

/** @param {Standing[]} rows */
export const creditNote = (rows) =>
  rows.some(creditOf) &&
  h("p", "muted fine-print", "Under a time is the wait for drawn cards, which does not count towards it.");

/** @param {Standing[]} rows @param {Protocol.RatingChange[]} ratings @param {string} [me] */
export function resultTable(rows, ratings, me) {
  const rating = (/** @type {Standing} */ row) => {
    const change = ratings.find(({ player }) => player === row.player);
    return change && `${change.after} (${signed(change.after - change.before)})`;
  };
  return grid(
    rows,
    [
      rows.length > 1 && ["#", "figure tight", (row) => row.rank],
      ["Player", "wide", (row) => playerLink(row, me)],
      ["Cards", "figure", (row) => (row.unplayed ? "–" : row.score)],
      // A phone has no room for the next column, so this one says when a row does not count.
      ["Time", "figure", (row) => noResult(row) ?? [raceTime(row.time_ms), creditOf(row)]],
      ["Ended", "roomy muted", (row) => !noResult(row) && ending(row)],
      ratings.length > 0 && ["Rating", "figure rating", rating],
    ],
    (row) => row.player === me,
  );
}
