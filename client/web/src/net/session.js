// Who this page is, and the rooms that it is in. It outlives screens and sockets.

import { hostedRooms, noteHosting } from "./hosted_rooms.js";
import { noteOffered } from "./lesson_progress.js";
import { Link, Refused } from "./link.js";
import { Room } from "./room.js";
import { learnSite, SITE } from "./site.js";
import { askToKeepStorage, recall, remember } from "./storage.js";
import { OtherTabs } from "./tabs.js";

/** @typedef {Omit<Protocol.Dailies, "resets_in_ms">} Day */

const MISSED = "The room closed, or you were removed, while the connection was down";
// Pages hear of midnight at different moments within this span, so that they do not all ask at once.
const MIDNIGHT_SPREAD_MS = 1000;

/** @param {number} bytes */
const randomHex = (bytes) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))].map((n) => n.toString(16).padStart(2, "0")).join("");

/** Another tab may have saved a newer token, which must stay. @param {string | null} token */
function forget(token) {
  if (recall("token") === token) remember("token", null);
}

/**
 * Dispatches the server's events that are about no room, and these of its own, all as CustomEvents.
 * - `change`: anything here may have changed.
 * - `open`: there is a new socket.
 * - `visible`: the tab has come into view.
 * - `player`: somebody has signed in. The detail is true if they did so in another tab.
 * - `seat`: a room where the player sits has reached another phase, or the player has left it.
 * - `midnight`: the server's day has turned. This needs an earlier call of `dailies`.
 */
export class Session extends EventTarget {
  /** @type {Protocol.Player | null} */
  player = null;
  /** What the server offers, once there is a player. @type {string[]} */
  features = [];
  moderator = false;
  /** When the server's day turns, by `performance.now`. This needs an earlier call of `dailies`. */
  midnightAt = 0;
  /** @type {Map<string, Room>} */
  rooms = new Map();
  /** How many parts of the page show each watched room. One that the player hosts is watched even by none. @type {Map<string, number>} */
  #watched = new Map();
  #forStream;
  /** @type {string | null} */
  #token = null;
  /** The `hello` that awaits its reply. @type {Promise<Protocol.Welcome> | null} */
  #greeting = null;
  #changeDue = false;
  #midnightTimer = 0;

  /** @param {{forStream?: boolean, until?: AbortSignal}} options A stream's session signs in only where the server insists. */
  constructor({ forStream = false, until } = {}) {
    super();
    this.#forStream = forStream;
    const listener = {
      opened: () => this.#return(),
      heard: (/** @type {Protocol.Event} */ event) => this.#take(event),
      changed: () => this.changed(),
    };
    this.link = new Link(listener, until);
    this.otherTabs = new OtherTabs(() => this.#followOtherTabs(), until);
    const cameIntoView = () => {
      if (document.hidden) return;
      // A browser may freeze a hidden tab, which then misses what the others announce.
      this.otherTabs.askAgain();
      this.#followOtherTabs();
      this.#dispatch("visible");
    };
    document.addEventListener("visibilitychange", cameIntoView, { signal: until });
  }

  /** The rooms where the player has a seat. */
  get seats() {
    return [...this.rooms.values()].filter((room) => room.me && !room.gone);
  }

  /** The rooms that the player hosts without a seat. */
  get hosted() {
    return [...this.rooms.values()].filter((room) => room.hostsWithoutSeat);
  }

  /** The rooms where the player's own game is about to begin, or has yet to end. Practice is no race. */
  get racing() {
    return this.seats.filter(({ state, race }) => !state.practice && (state.phase === "countdown" || race?.playing));
  }

  /** A burst of frames is drawn once. */
  changed() {
    if (this.#changeDue) return;
    this.#changeDue = true;
    setTimeout(() => {
      this.#changeDue = false;
      this.#dispatch("change");
    });
  }

  /** Sign in with the saved token, which another tab may have just made. Rejects if it is refused. */
  async resume() {
    const token = recall("token");
    if (this.#forStream && !SITE.members_only) return;
    if (token && !this.player) await (this.#greeting ?? this.#greet(token, {}));
  }

  /** @param {{name: string, invite?: string} | {code: string}} who A new name, or a link code or recovery key. */
  async signIn(who) {
    if (recall("token")) await this.resume().catch(() => {});
    if (this.player) return;
    // Saved first, so that a lost reply cannot lose the account.
    const token = randomHex(32);
    remember("token", token);
    try {
      await this.#greet(token, who);
    } catch (error) {
      forget(token);
      throw error;
    }
    // Another tab that tried the token too early was refused, and has forgotten it.
    remember("token", token);
    if ("code" in who) noteOffered();
    askToKeepStorage();
    this.otherTabs.announceSignIn();
  }

  /** The token no longer works. @param {string} message */
  signOut(message) {
    forget(this.#token);
    this.player = this.#token = null;
    this.moderator = false;
    this.rooms.clear();
    this.#watched.clear();
    this.link.reset(new Refused("unauthorized", message));
    this.#dispatch("signed_out", { message });
    this.#followOtherTabs();
  }

  /**
   * The dailies of a day, or of today, without the fields that differ in every reply.
   * @param {string | null} [day] @returns {Promise<Day>}
   */
  async dailies(day) {
    const reply = await this.link.ask("dailies", day ? { day } : {});
    this.midnightAt = performance.now() + reply.resets_in_ms;
    clearTimeout(this.#midnightTimer);
    const wait = reply.resets_in_ms + Math.random() * MIDNIGHT_SPREAD_MS;
    this.#midnightTimer = setTimeout(() => this.#dispatch("midnight"), wait);
    const { today, resets_at, limit_s, games } = reply;
    return { day: reply.day, today, resets_at, limit_s, games };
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

  /** Resolves to its code. The key is as in `create`. @param {object} options */
  async createTournament(options) {
    return (await this.link.ask("create_tournament", { ...options, key: randomHex(8) })).tournament;
  }

  /** Resolves to its code. The key is as in `create`. @param {string} name */
  async createClub(name) {
    return (await this.link.ask("create_club", { name, key: randomHex(8) })).club;
  }

  /** The key is as in `create`. @param {object} options */
  schedule(options) {
    return this.link.ask("schedule", { ...options, key: randomHex(8) });
  }

  /**
   * An HTTP request to the server, as the player. It leaves Authorization free for a proxy's password.
   * @param {string} path
   */
  fetch(path) {
    return fetch(path, { headers: { "Samedeal-Token": this.#token ?? "" } });
  }

  /** With the deal named, a resend cannot start another one. @param {string} tournament @param {number} deal */
  nextDeal(tournament, deal) {
    return this.#enter(this.link.ask("next_deal", { tournament, deal }));
  }

  /** A room by the player's seat in it, or else watched until the signal fires. @param {string} code @param {AbortSignal} until */
  async visit(code, until) {
    const seat = this.seats.find((room) => room.code === code);
    if (seat) return seat;
    const room = await this.#enter(this.link.ask("watch", { room: code }));
    this.#watched.set(room.code, (this.#watched.get(room.code) ?? 0) + 1);
    const stop = () => {
      const shown = this.#watched.get(room.code);
      if (shown) this.#watched.set(room.code, shown - 1);
      this.#release(room.code);
    };
    // The next screen may be asking for the same room, and its answer comes before this one.
    if (until.aborted) this.link.send("ping", {}, stop);
    else until.addEventListener("abort", stop);
    return room;
  }

  /** Stop watching a room that nothing shows. @param {string} code */
  #release(code) {
    const room = this.rooms.get(code);
    // `leave` would also give up the host's role, or a seat that another tab has taken meanwhile.
    if (this.#watched.get(code) !== 0 || room?.hostsWithoutSeat) return;
    this.#watched.delete(code);
    if (!room || room.me || room.gone) return;
    room.gone = "You stopped watching";
    this.link.send("leave", { room: code }, undefined, false);
  }

  /** A host with no seat keeps the role by watching, on whichever screen. @param {string} code */
  #noteHost(code) {
    const hosted = Boolean(this.rooms.get(code)?.hostsWithoutSeat);
    if (this.player) noteHosting(code, hosted);
    if (hosted && !this.#watched.has(code)) this.#watched.set(code, 0);
    this.#release(code);
  }

  /** @param {string} code */
  #watchAgain(code) {
    const answered = (/** @type {unknown} */ reply) => {
      if (!(reply instanceof Refused)) return;
      const room = this.rooms.get(code);
      if (room) room.gone = MISSED;
      this.#noteHost(code);
    };
    this.#watched.set(code, this.#watched.get(code) ?? 0);
    this.link.send("watch", { room: code }, answered, false);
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
      this.#greeting = this.link.ask("hello", { token, ...who });
      // A promise's callback runs before the next frame, which needs to know the player.
      this.#welcomed(await this.#greeting);
      this.#token = token;
    } catch (error) {
      if (error instanceof Refused && error.code === "unauthorized") forget(token);
      throw error;
    } finally {
      this.#greeting = null;
    }
    if (!this.#forStream) for (const code of hostedRooms()) this.#watchAgain(code);
    await this.link.ask("ping");
    this.#dispatch("player", Object.keys(who).length === 0);
  }

  /** @param {Protocol.Welcome} welcome */
  #welcomed({ player, server, moderator }) {
    [this.player, this.features, this.moderator] = [player, server.features, moderator];
    learnSite(server);
  }

  /** Become the player that another tab has signed in as, if this one has none. */
  #followOtherTabs() {
    this.resume().catch(() => {});
  }

  /** @param {string} type @param {unknown} [detail] */
  #dispatch(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #return() {
    const greeted = (/** @type {Replies["hello"] | Refused} */ reply) => {
      if (reply instanceof Refused) return this.signOut(reply.message);
      this.#welcomed(reply);
      for (const room of this.seats) if (!reply.rooms.includes(room.code)) room.gone = MISSED;
    };
    if (this.#token) this.link.send("hello", { token: this.#token }, greeted, false);
    for (const code of this.#watched.keys()) this.#watchAgain(code);
    this.#dispatch("open");
  }

  /** @param {Protocol.Event} event */
  #take(event) {
    const room = "room" in event && event.room ? this.rooms.get(event.room) : undefined;
    if (event.type === "room") {
      const before = room?.state.phase;
      if (room && !room.gone) room.take(event);
      else this.rooms.set(event.room, new Room(this, event));
      this.#noteHost(event.room);
      if (event.phase !== before && this.rooms.get(event.room)?.me) this.#dispatch("seat");
    } else if (event.type === "gone") {
      if (room) room.gone ??= event.message;
      this.rooms.delete(event.room);
      this.#noteHost(event.room);
      if (room?.me) this.#dispatch("seat");
    } else if (event.type === "audience") {
      if (room) room.watching = event.watching;
    } else if (event.type === "said" && event.room) {
      room?.chat.take(event);
    } else if (event.type === "signed_out") {
      this.signOut(event.message);
    } else if ("race" in event) {
      for (const { race } of this.rooms.values()) if (race?.id === event.race) race.take(event);
    } else {
      if (event.type === "account" && this.player) this.player = { ...this.player, name: event.name, bot: event.bot };
      this.#dispatch(event.type, event);
    }
  }
}
