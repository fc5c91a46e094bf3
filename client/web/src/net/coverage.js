// What a desk or an overlay shows: one room, or a tournament with the rooms of its latest round.

import { ranked } from "../rules/standings.js";
import { isTournamentCode, Tournament } from "./tournament.js";

/** @import {Room} from "./room.js" */
/** @import {Session} from "./session.js" */

// A connection can watch 20 rooms, and the player may be hosting some of their own.
const MOST_ROOMS = 16;
const RETRY_MS = 5000;

export class Coverage {
  /** By code. A room is null until it has answered. @type {Map<string, {room: Room | null, ending: AbortController}>} */
  #watched = new Map();
  #signal;

  /** Rejects with Refused if the code names nothing. @param {Session} session @param {string} code @param {AbortSignal} signal */
  static async open(session, code, signal) {
    const venue = isTournamentCode(code) ? Tournament.follow(session, code, signal) : session.visit(code, signal);
    return new Coverage(await venue, signal);
  }

  /** @param {Room | Tournament} venue @param {AbortSignal} signal */
  constructor(venue, signal) {
    this.venue = venue;
    this.tournament = venue instanceof Tournament ? venue : null;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#keepOnly([]));
  }

  get rooms() {
    if (!(this.venue instanceof Tournament)) return [this.venue];
    return [...this.#watched.values()].flatMap(({ room }) => room ?? []);
  }

  get races() {
    return this.rooms.flatMap(({ race }) => race ?? []);
  }

  /** Everybody in those races, best first. Heats play the same deal, so they are ranked together. */
  get rows() {
    return ranked(this.races.flatMap((race) => race.rows));
  }

  /** What the overlay has been told to show. @returns {Protocol.Overlay} */
  get choice() {
    return this.venue.staff.overlay ?? { show: "leader", players: [] };
  }

  /**
   * Move on to a tournament's present rooms. In a break, those of the last round are kept.
   * @param {boolean} attempts Whether to watch the games that are played alone, when no round is in play.
   */
  update(attempts = false) {
    if (!this.tournament || this.#signal.aborted) return;
    const { deals, rows } = this.tournament.view;
    const heats = deals.flatMap(({ rooms }) => rooms);
    const codes = (heats.length || !attempts ? heats : rows.flatMap(({ room }) => room ?? [])).slice(0, MOST_ROOMS);
    if (codes.length) this.#keepOnly(codes);
    for (const code of codes) if (!this.#watched.has(code)) this.#watch(code);
  }

  /** @param {string[]} codes */
  #keepOnly(codes) {
    for (const [code, { ending }] of this.#watched) {
      if (codes.includes(code)) continue;
      ending.abort();
      this.#watched.delete(code);
    }
  }

  /** @param {string} code */
  async #watch(code) {
    const entry = { room: /** @type {Room | null} */ (null), ending: new AbortController() };
    this.#watched.set(code, entry);
    try {
      entry.room = await this.venue.session.visit(code, entry.ending.signal);
    } catch {
      setTimeout(() => this.#watched.delete(code), RETRY_MS);
    }
  }
}
