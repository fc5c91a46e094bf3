// A tournament that this page follows: its latest view, and when its next step is due.

import { Refused } from "./link.js";

/** @import {Session} from "./session.js" */

/** The session's events after which a view may have been missed, or may be about somebody else. */
const OCCASIONS = ["open", "visible", "player"];

/** @param {number | null} ms */
const deadline = (ms) => (ms === null ? null : performance.now() + ms);
/** @param {number | null} at */
const timeUntil = (at) => (at === null ? null : Math.max(0, at - performance.now()));

/** Somebody who leaves before playing keeps a row, but gives up their seat. @param {Protocol.Entrant} row */
const gaveUpSeat = ({ status, results, playing }) =>
  (status === "withdrawn" || status === "disqualified") && !playing && results.every((result) => !result);

/** @param {Protocol.TournamentView} view */
export const hasRoundToCome = ({ format, closed, round, deals }) =>
  format !== "anytime" && !closed && round < deals.length;

/** Whether somebody who entered now would have a deal to play. @param {Protocol.TournamentView} view */
export const hasDealsLeft = (view) => hasRoundToCome(view) || (!view.closed && view.open_s > 0);

/** Whether somebody new could enter and play. The server says so only about a viewer who has a name. @param {Protocol.TournamentView} view */
export function takesNewcomers(view) {
  if (!hasDealsLeft(view) || (view.format === "knockout" && view.phase !== "waiting")) return false;
  return view.total - view.rows.filter(gaveUpSeat).length < view.seats;
}

export class Tournament {
  /** @type {number | null} */
  #startsAt = null;
  /** @type {number | null} */
  #closesAt = null;

  /**
   * Follow a tournament until the signal fires. Rejects with Refused if there is no such tournament.
   * @param {Session} session @param {string} code @param {AbortSignal} signal
   */
  static async follow(session, code, signal) {
    const reply = session.link.ask("follow", { tournament: code });
    // This is sent at once, so that it cannot undo the `follow` of the next screen.
    signal.addEventListener("abort", () => session.link.send("unfollow", { tournament: code }, undefined, false));
    return new Tournament(session, await reply, signal);
  }

  /** @param {Session} session @param {Protocol.TournamentView} view @param {AbortSignal} signal */
  constructor(session, view, signal) {
    this.session = session;
    this.code = view.tournament;
    this.view = view;
    this.#take(view);
    const heard = (/** @type {Event} */ event) => {
      const { tournament, view } = /** @type {CustomEvent<Protocol.TournamentEvent>} */ (event).detail;
      if (tournament === this.code) this.#take(view);
    };
    session.addEventListener("tournament", heard, { signal });
    for (const occasion of OCCASIONS) session.addEventListener(occasion, () => this.#followAgain(), { signal });
  }

  /** The milliseconds until the start or the next round, if that has a time. */
  get startsIn() {
    return timeUntil(this.#startsAt);
  }

  /** The milliseconds until no further attempt can begin, once that is known. */
  get closesIn() {
    return timeUntil(this.#closesAt);
  }

  /** Whether all the deals have been made. Nothing can start before then. */
  get dealt() {
    return this.view.deals.every(({ commitment }) => commitment);
  }

  /**
   * Send a request about this tournament. It resolves once the view shows the effect, which an event
   * could take a second to do.
   * @param {keyof Replies} type @param {object} fields
   */
  async ask(type, fields = {}) {
    await this.session.link.ask(type, { tournament: this.code, ...fields });
    await new Promise((resolve) => this.#fetch("tournament", resolve));
  }

  #followAgain() {
    if (this.session.link.connected) this.#fetch("follow");
  }

  /** A refusal leaves the view as it was. @param {"follow" | "tournament"} type @param {(value: null) => void} [done] */
  #fetch(type, done) {
    const settle = (/** @type {Protocol.TournamentView | Refused} */ reply) => {
      if (!(reply instanceof Refused)) this.#take(reply);
      done?.(null);
    };
    // Every new socket follows afresh, so a `follow` that was cut off is not sent twice.
    this.session.link.send(type, { tournament: this.code }, settle, type !== "follow");
  }

  /** @param {Protocol.TournamentView} view */
  #take(view) {
    // An event has only the end of the log, so the earlier entries are kept.
    const earlier = this.view.log.filter(({ number }) => number < (view.log[0]?.number ?? 0));
    this.view = { ...view, log: [...earlier, ...view.log] };
    // These are spans, not instants, so that this computer's clock does not matter.
    [this.#startsAt, this.#closesAt] = [deadline(view.starts_in_ms), deadline(view.closes_in_ms)];
  }
}
