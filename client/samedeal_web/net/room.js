// A room that this page sits in or watches.

import { Refused } from "./link.js";
import { Race } from "./race.js";

/** @import {Session} from "./session.js" */

/** @param {{id: string}} player */
export const isHouse = (player) => player.id.startsWith("house-");

export class Room {
  /** The latest, from its countdown on. @type {Race | null} */
  race = null;
  /** Why the page is no longer in the room, once it is not. @type {string | null} */
  gone = null;
  /** Set when this page gave the seat up. */
  left = false;
  watching = 0;

  /** @param {Session} session @param {Protocol.RoomEvent} state */
  constructor(session, state) {
    this.session = session;
    this.code = state.room;
    this.state = state;
    this.take(state);
  }

  get me() {
    return this.state.players.find((player) => player.id === this.session.player?.id);
  }

  get hosting() {
    return this.state.host === this.session.player?.id;
  }

  /** @param {Protocol.RoomEvent} state */
  take(state) {
    this.state = state;
    this.watching = state.watching ?? 0;
    if (state.race && state.race !== this.race?.id) this.race = new Race(this.session, state.race, state);
    if (state.race) this.race?.setClock(state);
  }

  /** After a race, this asks for a rematch. */
  ready(ready = true) {
    return this.session.link.ask("ready", { room: this.code, ready, races: this.#races });
  }

  start() {
    return this.session.link.ask("start", { room: this.code, races: this.#races });
  }

  /** Give up the seat. In a race the score stands, and a daily attempt ends. */
  async leave() {
    try {
      await this.session.link.ask("leave", { room: this.code });
    } catch (error) {
      if (!(error instanceof Refused && error.code === "not_found")) throw error;
    }
    this.gone ??= "You left the room";
    this.left = true;
    this.session.changed();
  }

  /** A result arrives just ahead of the room event that counts it. */
  get #races() {
    const uncounted = this.race?.over && ["countdown", "racing"].includes(this.state.phase);
    return this.state.races + (uncounted ? 1 : 0);
  }
}
