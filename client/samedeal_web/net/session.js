// Who this page is, and the rooms that it is in. It outlives screens and sockets.

import { Link, Refused } from "./link.js";
import { Room } from "./room.js";
import { recall, remember } from "./storage.js";

const MISSED = "The room closed, or you were removed, while the connection was down";

/** @param {number} bytes */
const randomHex = (bytes) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))].map((n) => n.toString(16).padStart(2, "0")).join("");

/** Dispatches `change`, `open` for each new socket, and the server's events as CustomEvents. */
export class Session extends EventTarget {
  /** @type {Protocol.Player | null} */
  player = null;
  /** @type {Map<string, Room>} */
  rooms = new Map();
  /** @type {Set<string>} */
  #watched = new Set();
  /** @type {string | null} */
  #token = null;
  #changeDue = false;

  link = new Link({
    opened: () => this.#return(),
    heard: (event) => this.#take(event),
    changed: () => this.changed(),
  });

  /** The rooms where the player has a seat. */
  get seats() {
    return [...this.rooms.values()].filter((room) => room.me && !room.gone);
  }

  /** A burst of frames is drawn once. */
  changed() {
    if (this.#changeDue) return;
    this.#changeDue = true;
    setTimeout(() => {
      this.#changeDue = false;
      this.dispatchEvent(new Event("change"));
    });
  }

  /** Sign in with the saved token, which another tab may have just made. Rejects if it is refused. */
  async resume() {
    const token = recall("token");
    if (token && !this.player) await this.#greet(token, {});
  }

  /** @param {{name: string} | {code: string}} who A new name, or a link code or recovery key. */
  async signIn(who) {
    if (recall("token")) await this.resume().catch(() => {});
    if (this.player) return;
    // Saved first, so that a lost reply cannot lose the account.
    const token = randomHex(32);
    remember("token", token);
    try {
      await this.#greet(token, who);
    } catch (error) {
      remember("token", null);
      throw error;
    }
  }

  /** The token no longer works. @param {string} message */
  signOut(message) {
    if (recall("token") === this.#token) remember("token", null);
    this.player = this.#token = null;
    this.rooms.clear();
    this.#watched.clear();
    this.link.reset(new Refused("unauthorized", message));
    this.dispatchEvent(new CustomEvent("signed_out", { detail: { message } }));
  }

  /** The key lets the request be resent without making a second room. @param {object} options */
  create(options) {
    return this.#enter(this.link.ask("create", { ...options, key: randomHex(8) }));
  }

  /** @param {string} code */
  async join(code) {
    const room = await this.#enter(this.link.ask("join", { room: code }));
    this.#watched.delete(room.code);
    return room;
  }

  /** With the day named, a resend after midnight cannot start the next one. @param {string} game @param {string} day */
  daily(game, day) {
    return this.#enter(this.link.ask("daily", { game, day }));
  }

  /** @param {string} code @param {AbortSignal} until */
  async watch(code, until) {
    const room = await this.#enter(this.link.ask("watch", { room: code }));
    this.#watched.add(room.code);
    const stop = () => {
      this.#watched.delete(room.code);
      // `leave` would also give up a seat, which another tab may have taken meanwhile.
      if (room.me) return;
      room.gone ??= "You stopped watching";
      this.link.send("leave", { room: room.code }, undefined, false);
    };
    if (until.aborted) stop();
    else until.addEventListener("abort", stop);
    return room;
  }

  /** @param {Promise<{room: string}>} reply */
  async #enter(reply) {
    const { room: code } = await reply;
    await this.link.ask("ping"); // Its reply is queued behind the room's events.
    const room = this.rooms.get(code);
    if (!room || room.gone) throw new Refused("not_found", `Room ${code} has closed`);
    return room;
  }

  /** @param {string} token @param {object} who */
  async #greet(token, who) {
    try {
      // A promise's callback runs before the next frame, which needs to know the player.
      const { player } = await this.link.ask("hello", { token, ...who });
      [this.player, this.#token] = [player, token];
    } catch (error) {
      if (error instanceof Refused && error.code === "unauthorized") remember("token", null);
      throw error;
    }
    await this.link.ask("ping");
  }

  #return() {
    const greeted = (/** @type {Replies["hello"] | Refused} */ reply) => {
      if (reply instanceof Refused) return this.signOut(reply.message);
      this.player = reply.player;
      for (const room of this.seats) if (!reply.rooms.includes(room.code)) room.gone = MISSED;
    };
    if (this.#token) this.link.send("hello", { token: this.#token }, greeted, false);
    for (const code of this.#watched) {
      const watched = (/** @type {unknown} */ reply) => {
        const room = this.rooms.get(code);
        if (room && reply instanceof Refused) room.gone = MISSED;
      };
      this.link.send("watch", { room: code }, watched, false);
    }
    this.dispatchEvent(new Event("open"));
  }

  /** @param {Protocol.Event} event */
  #take(event) {
    const room = "room" in event ? this.rooms.get(event.room) : undefined;
    if (event.type === "room") {
      if (room && !room.gone) room.take(event);
      else this.rooms.set(event.room, new Room(this, event));
    } else if (event.type === "gone") {
      if (room) room.gone ??= event.message;
      this.rooms.delete(event.room);
    } else if (event.type === "audience") {
      if (room) room.watching = event.watching;
    } else if (event.type === "signed_out") {
      this.signOut(event.message);
    } else if ("race" in event) {
      for (const { race } of this.rooms.values()) if (race?.id === event.race) race.take(event);
    } else {
      this.dispatchEvent(new CustomEvent(event.type, { detail: event }));
    }
  }
}
