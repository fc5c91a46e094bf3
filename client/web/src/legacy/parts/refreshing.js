// The one way in which a screen keeps what it fetched from going stale.

import { Refused } from "../../net/link";
import { reshow } from "./navigation.js";

/** @import {ScreenContext} from "./screen_context.js" */

/** The session's events after which anything that was fetched may be out of date. */
const OCCASIONS = ["open", "visible", "player", "account", "seat", "midnight"];
const USUAL_PERIOD_MS = 30_000;
// A busy leaderboard changes every second. Following it at this pace, after a short burst, keeps a
// club of 40 behind one address within the server's `queries_per_minute`.
const BOARD_GAP_MS = 8000;
const BOARD_BURST = 3;

/**
 * @template Facts
 * @typedef {object} Source
 * @property {() => Promise<Facts>} load
 * @property {(facts: Facts) => void} show
 * @property {number} [everyMs] How long the facts are trusted when nothing says that they have changed.
 * @property {string} [staleAfter] A further event of the session that may change them. It may come every second.
 * @property {(facts: Facts) => string[]} [boards] The games whose leaderboards of today they depend on.
 */

/** @template Facts */
export class Refresher {
  #context;
  #source;
  /** @type {Set<string>} */
  #boards = new Set();
  #loading = false;
  #stale = false;
  #periodTimer = 0;
  #boardTimer = 0;
  #boardDue = -Infinity;

  /** @param {ScreenContext} context @param {Source<Facts>} source */
  constructor(context, source) {
    this.#context = context;
    this.#source = source;
    context.on("open", () => this.#tellBoards("subscribe", this.#boards));
    for (const occasion of OCCASIONS) context.on(occasion, () => this.#refresh());
    context.on("leaderboard", ({ page }) => this.#boards.has(page.game) && this.#refreshAtPace());
    if (source.staleAfter) context.on(source.staleAfter, () => this.#refreshAtPace());
    context.atEnd(() => {
      clearTimeout(this.#periodTimer);
      clearTimeout(this.#boardTimer);
      this.#tellBoards("unsubscribe", this.#boards);
    });
  }

  /** Load the facts and show them. Rejects if they cannot be had. */
  async load() {
    const { load, show, boards, everyMs = USUAL_PERIOD_MS } = this.#source;
    const { signal } = this.#context;
    clearTimeout(this.#periodTimer);
    [this.#loading, this.#stale] = [true, false];
    try {
      const facts = await load();
      if (signal.aborted) return;
      const added = (boards?.(facts) ?? []).filter((game) => !this.#boards.has(game));
      for (const game of added) this.#boards.add(game);
      this.#tellBoards("subscribe", added);
      show(facts);
    } finally {
      this.#loading = false;
      if (!signal.aborted) this.#periodTimer = setTimeout(() => this.#refresh(), this.#stale ? 0 : everyMs);
    }
  }

  /** A page that is hidden or cut off asks nothing, because its return is an occasion too. */
  #refresh() {
    if (this.#loading) this.#stale = true;
    else if (!document.hidden && this.#context.link.connected) this.load().catch((error) => this.#failed(error));
  }

  /** What cannot be had just now is left as it was, but what has gone or is now closed to the player must not stay. @param {unknown} error */
  #failed(error) {
    if (!(error instanceof Refused)) throw error;
    if (["not_found", "forbidden"].includes(error.code) && !this.#context.signal.aborted) reshow();
  }

  #refreshAtPace() {
    if (this.#boardTimer) return;
    const now = performance.now();
    this.#boardDue = Math.max(this.#boardDue + BOARD_GAP_MS, now - (BOARD_BURST - 1) * BOARD_GAP_MS);
    const refresh = () => {
      this.#boardTimer = 0;
      this.#refresh();
    };
    this.#boardTimer = setTimeout(refresh, Math.max(0, this.#boardDue - now));
  }

  /** @param {"subscribe" | "unsubscribe"} type @param {Iterable<string>} games */
  #tellBoards(type, games) {
    for (const game of games) this.#context.link.send(type, { game }, undefined, false);
  }
}
