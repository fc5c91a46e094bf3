// The page of a tournament's table that is on the screen. The server sends the top of the table by
// itself, so only a page that reaches further down has to be fetched.

import { Refused } from "./link.js";

/** @import {Tournament} from "./tournament.js" */
/** @typedef {{cursor?: string, around?: string}} Place */

export const PAGE_ROWS = 25;
// At this pace, a club of 40 behind one address stays within the server's `queries_per_minute`.
const FETCH_GAP_MS = 3000;

export class TournamentRows {
  /** @type {Protocol.Entrant[]} */
  rows = [];
  /** The id of the player who was searched for, while their page is shown. @type {string | null} */
  found = null;
  /** The places that led to this page, and then its own. It is empty at the top. @type {Place[]} */
  #trail = [];
  /** The view that the rows are as recent as. @type {Protocol.TournamentView | null} */
  #current = null;
  #more = false;
  #fetchedAt = -Infinity;
  #tournament;

  /** @param {Tournament} tournament */
  constructor(tournament) {
    this.#tournament = tournament;
  }

  get atTop() {
    return this.#trail.length === 0;
  }

  get atEnd() {
    return !this.#more;
  }

  /** Bring the rows up to date with the tournament's view, or begin to. Call it before each drawing. */
  update() {
    const { view, session } = this.#tournament;
    if (view === this.#current) return;
    if (this.atTop && view.rows.length >= Math.min(view.total, PAGE_ROWS)) {
      [this.rows, this.#more, this.#current] = [view.rows.slice(0, PAGE_ROWS), view.total > PAGE_ROWS, view];
    } else if (performance.now() - this.#fetchedAt >= FETCH_GAP_MS && session.link.connected && !document.hidden) {
      this.#turnTo(this.#trail, false).catch((error) => {
        if (!(error instanceof Refused)) throw error;
      });
    }
  }

  top() {
    return this.#turnTo([]);
  }

  /** A page that was reached by a search has no cursor above it, so the next is centred on its first row. */
  higher() {
    if (this.#trail.at(-1)?.cursor) return this.#turnTo(this.#trail.slice(0, -1));
    return this.#turnTo([{ around: this.rows[0].player }]);
  }

  async lower() {
    const { next } = await this.#fetch(this.#trail.at(-1));
    if (next) await this.#turnTo([...this.#trail, { cursor: next }]);
  }

  /** Rejects if there is no such entrant. @param {string} player An id or a name. */
  async find(player) {
    const { mine } = await this.#fetch({ around: player });
    if (!mine) throw new Error(`Nobody called “${player}” has entered`);
    await this.#turnTo([{ around: mine.player }]);
    this.found = mine.player;
  }

  /** @param {Place} [place] */
  #fetch(place) {
    const { session, code } = this.#tournament;
    return session.link.ask("tournament", { tournament: code, limit: PAGE_ROWS, ...place });
  }

  /** @param {Place[]} trail @param {boolean} chosen False if the same page is only being fetched again. */
  async #turnTo(trail, chosen = true) {
    const { view } = this.#tournament;
    this.#fetchedAt = performance.now();
    const { rows, next } = await this.#fetch(trail.at(-1));
    if (!chosen && trail !== this.#trail) return;
    if (chosen) this.found = null;
    this.#trail = rows[0]?.player === this.#tournament.view.rows[0]?.player ? [] : trail;
    [this.rows, this.#more, this.#current] = [rows, next !== null, view];
  }
}
