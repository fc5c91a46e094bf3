// A room that this page sits in or watches.

import { Refused } from "./link.js";
import { Race } from "./race.js";
import { noteTournamentRoom } from "./tournament_memory.js";
import { noteVisit } from "./visits.js";

/** @import {Session} from "./session.js" */

/** @param {{id: string}} player */
export const isHouse = (player) => player.id.startsWith("house-");

export class Room {
  /** The latest, from its countdown on. @type {Race | null} */
  race = null;
  /** The finished race before the latest, if this page saw it. @type {Race | null} */
  previous = null;
  /** Why the page is no longer in the room, once it is not. @type {string | null} */
  gone = null;
  /** Set when this page gave the seat up. */
  left = false;
  watching = 0;
  /** Everybody whom this page has seen in the room, by id. @type {Map<string, Named>} */
  #seen = new Map();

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

  /** Whether the page's player has a seat that can still be used. */
  get seated() {
    return Boolean(this.me) && !this.gone;
  }

  /** Whether the server chose the players, so that nobody can join, be removed or start the race. */
  get arranged() {
    return Boolean(this.state.daily || this.state.tournament || (this.state.quick && !this.state.races));
  }

  get freeSeats() {
    return this.arranged || this.gone ? 0 : this.state.seats - this.state.players.length;
  }

  /** Those who have left, with the wins that they keep. A name that this page never saw is null. */
  get leavers() {
    const entrants = new Map(this.race?.standings.map((row) => [row.player, row]));
    return Object.entries(this.state.former_wins ?? {}).map(([id, wins]) => ({
      player: entrants.get(id) ?? this.#seen.get(id) ?? null,
      wins,
    }));
  }

  /** @param {Protocol.RoomEvent} state */
  take(state) {
    this.state = state;
    for (const player of state.players) this.#seen.set(player.id, player);
    // The first count that a spectator is sent does not include them yet.
    this.watching = Math.max(state.watching ?? 0, this.me ? 0 : 1);
    const id = state.race ?? state.last_race;
    if (id && id !== this.race?.id) {
      this.previous = this.race?.over ? this.race : null;
      this.race = new Race(this.session, id, state);
      if (state.tournament) noteTournamentRoom(this.code, state.tournament);
      else if (this.me || !state.daily) noteVisit(state, id);
    }
    this.race?.update(state);
    this.previous?.rename(state.players);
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
