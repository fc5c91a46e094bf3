// Takes an entrant into each round, and warns one who is elsewhere that a round is near or was missed,
// or that they are disqualified.

import { notify } from "./controls.js";
import { go } from "./navigation.js";
import { counted } from "./wording.js";

/** @import {Session} from "../net/session.js" */
/** @import {ScreenContext} from "./screen_context.js" */

// After this, the player has had time to choose another screen, and only the bar leads to the round.
const FRESH_MS = 5000;

export class RoundCalls {
  /** The rounds whose rooms have yet to arrive. @type {Map<string, Protocol.RoundEvent>} */
  #pending = new Map();
  /** The rooms that were dealt with. Their events come again after each reconnection. @type {Set<string>} */
  #answered = new Set();
  /** @type {ScreenContext | null} */
  #shown = null;
  /** The tournaments from which the player has been told that they are disqualified. @type {Set<string>} */
  #disqualified = new Set();
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const on = (/** @type {string} */ type, /** @type {(event: any) => unknown} */ listener) =>
      session.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
    on("round", (event) => this.#answered.has(event.room) || this.#pending.set(event.room, event));
    on("tournament", ({ view }) => this.#tellRuling(view));
    on("round_soon", (event) => this.#warn(event));
    on("round_missed", (/** @type {Protocol.RoundMissedEvent} */ { name, deal }) =>
      notify(`Round ${deal} of “${name}” has begun without you. You can play its deal once it has ended.`),
    );
  }

  /** Go to a round that has begun, if that interrupts no other race. @param {ScreenContext} shown */
  answer(shown) {
    this.#shown = shown;
    for (const { room: code, tournament } of this.#pending.values()) {
      const room = this.#session.racing.find((each) => each.code === code);
      if (!room || shown.signal.aborted) continue;
      this.#pending.delete(code);
      this.#answered.add(code);
      if (this.#playing || this.#room === room) continue;
      const fresh = (room.race?.ownTime ?? 0) < FRESH_MS && !document.hidden && shown.name !== "overlay";
      const replace = this.#room?.state.tournament === tournament;
      if (fresh || this.#shows(tournament)) go(`/r/${code}`, { replace });
    }
  }

  /** The code in the address of the screen. */
  get #code() {
    return this.#shown?.code ?? "";
  }

  /** The room on the screen, if there is one. */
  get #room() {
    return ["r", "watch"].includes(this.#shown?.name ?? "") ? this.#session.rooms.get(this.#code) : undefined;
  }

  /** Whether the screen shows a race in which the player's own game has not ended. */
  get #playing() {
    return this.#session.racing.some((room) => room === this.#room);
  }

  /** Whether the screen is this tournament's page, or one of its rooms. @param {string} tournament */
  #shows(tournament) {
    return this.#shown?.name === "t" ? this.#code === tournament : this.#room?.state.tournament === tournament;
  }

  /** @param {Protocol.TournamentView} view */
  #tellRuling({ tournament, name, you }) {
    if (you?.status !== "disqualified") this.#disqualified.delete(tournament);
    else if (!this.#disqualified.has(tournament)) {
      this.#disqualified.add(tournament);
      if (!this.#shows(tournament)) notify(`You have been disqualified from “${name}”.`);
    }
  }

  /** @param {Protocol.RoundSoonEvent} event */
  #warn({ tournament, name, deal, starts_in_ms }) {
    const news = `Round ${deal} of “${name}” starts in ${counted(Math.ceil(starts_in_ms / 1000), "second")}.`;
    if (this.#playing) notify(`${news} It will not wait for this game.`);
    else if (this.#shown && !this.#shows(tournament)) notify(news);
  }
}
