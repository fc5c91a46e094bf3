// One race, as a racer or a spectator sees it.

import { gameNamed } from "../rules/games.js";
import { Position } from "../rules/playback.js";
import { ranked, standingAt } from "../rules/standings.js";
import { Refused } from "./link.js";
import { OwnSeat, SeatView } from "./seat.js";

/** @import {Board} from "../rules/board.js" */
/** @import {Session} from "./session.js" */

export class Race {
  /** @type {Standing[]} */
  standings = [];
  /** By player id, as far as the room shows them. @type {Map<string, SeatView>} */
  rivals = new Map();
  /** @type {OwnSeat | null} */
  own = null;
  /** @type {Protocol.RatingChange[]} */
  ratings = [];
  over = false;
  /** Why a quick match did not count, once it is over. @type {string | null} */
  unrated = null;
  calledOff = false;
  /** How long the player's clock has stood still for drawn cards. */
  creditMs = 0;
  /** The player's round trip, as the server measures it in a game with draws. */
  lagMs = 0;
  /** Each player's score over time, since this page began to follow the race. @type {Map<string, Curve>} */
  curves = new Map();
  /** @type {Protocol.Ghost[]} */
  #ghosts = [];
  /** @type {Protocol.DeadEndEvent | null} */
  #deadEnd = null;
  /** @type {Map<string, Board>} */
  #lastBoards = new Map();
  /** @type {Set<string>} */
  #away = new Set();
  #startsAt = 0;
  #leftAtStart = 0;
  #session;
  #room;

  /** @param {Session} session @param {string} id @param {Protocol.RoomEvent} room */
  constructor(session, id, room) {
    this.id = id;
    this.game = gameNamed(room.game);
    /** In a daily the ghosts are marks to beat, and take no rank. */
    this.ranksGhosts = !room.daily;
    this.#session = session;
    this.#room = room;
  }

  get startsIn() {
    return Math.max(0, this.#startsAt - performance.now());
  }

  get timeLeft() {
    return Math.max(0, this.#leftAtStart - Math.max(0, performance.now() - this.#startsAt));
  }

  /** The time on the player's own clock, which is the one that ranks them. */
  get ownTime() {
    return Math.max(0, this.#room.limit_s * 1000 - this.timeLeft - this.creditMs);
  }

  get mine() {
    return this.standings.find((row) => row.player === this.#session.player?.id);
  }

  get playing() {
    const open = !this.over && (this.mine?.status ?? "playing") === "playing";
    return open && this.own?.confirmed.state.status === "playing";
  }

  /** Set when the server has proved that no moves can raise the score. */
  get deadEnd() {
    const proof = this.#deadEnd;
    if (!proof || !this.own) return null;
    if (proof.final) return "final";
    return this.own.confirmed.lastUndo <= proof.seq ? "unless_undone" : null;
  }

  /** The players of the race that this one repeats, as they stood at this time in it. */
  get ghosts() {
    const ms = this.over ? Infinity : this.ownTime;
    return this.#ghosts.map((ghost) => ({ ...standingAt(ghost, ms), player: `ghost-${ghost.player}`, ghost: true }));
  }

  /** The standings with their boards. One's own row does not wait for the next `progress`. */
  get rows() {
    return this.standings.map((row) => {
      if (row !== this.mine || !this.own) {
        const away = row.status === "playing" && this.#away.has(row.player);
        return { ...row, away, board: this.rivals.get(row.player)?.board ?? this.#lastBoards.get(row.player) };
      }
      const { confirmed, shown } = this.own;
      if (this.over) return { ...row, board: shown };
      const status = row.status === "playing" ? confirmed.state.status : row.status;
      return { ...row, status, score: Math.max(row.score, shown.progress), board: shown };
    });
  }

  /** The standings are sent again only while a race runs, so new names come from the room. @param {Protocol.SeatedPlayer[]} players */
  rename(players) {
    const names = new Map(players.map(({ id, name }) => [id, name]));
    this.standings = this.standings.map((row) => ({ ...row, name: names.get(row.player) ?? row.name }));
  }

  /** @param {Protocol.RoomEvent} room */
  update(room) {
    this.rename(room.players);
    this.#away = new Set(room.players.filter(({ away }) => away).map(({ id }) => id));
    if (room.time_left_ms === undefined) return;
    // These are spans, not instants, so that this computer's clock does not matter.
    this.#startsAt = performance.now() + (room.starts_in_ms ?? 0);
    this.#leftAtStart = room.time_left_ms;
  }

  /** @param {Protocol.RaceEvent} event */
  take(event) {
    if (event.type === "dead_end") this.#deadEnd = event;
    else if (event.type === "clock") [this.creditMs, this.lagMs] = [event.credit_ms, event.lag_ms];
    else if (event.type === "ghosts") this.#ghosts = event.ghosts;
    else if (event.type === "board" || event.type === "moved") this.#takeBoard(event);
    else if (event.type === "progress" || event.type === "result") {
      const rows = new Map([...this.standings, ...event.standings].map((row) => [row.player, row]));
      this.standings = ranked([...rows.values()]);
      for (const { player, time_ms, score } of event.standings) {
        const curve = this.curves.get(player) ?? [];
        if (curve.at(-1)?.[1] !== score) this.curves.set(player, [...curve, [time_ms, score]]);
      }
      if (event.type === "result") {
        this.over = true;
        this.ratings = event.ratings ?? [];
        this.unrated = event.unrated ?? null;
        this.calledOff = event.called_off ?? false;
        if (this.own && (this.mine?.move_count ?? 0) > this.own.confirmed.state.seq) this.own.resync();
        if (this.mine && !this.own) this.#fetchOwnBoard();
        this.#fetchLastBoards();
      }
    }
  }

  /** A player who comes back after the end is sent only the result. */
  #fetchOwnBoard() {
    this.#session.link.send("board", { race: this.id }, (reply) => {
      if (!(reply instanceof Refused)) this.#takeBoard({ ...reply, type: "board" });
    });
  }

  /** Whoever played to the end was never shown the other boards. The record has them. */
  #fetchLastBoards() {
    if (!this.mine || this.rivals.size || this.standings.length < 2) return;
    this.#session.link.send("record", { race: this.id }, (reply) => {
      if (reply instanceof Refused) return;
      for (const { player, moves } of reply.record.players) {
        this.#lastBoards.set(
          player,
          new Position(
            this.game,
            reply.record.cards,
            moves.map(([, move]) => move),
          ).board,
        );
      }
    });
  }

  /** @param {Protocol.BoardEvent | Protocol.MovedEvent} event */
  #takeBoard(event) {
    if (event.type === "board" && event.player === this.#session.player?.id) this.creditMs = event.credit_ms ?? 0;
    if (event.player !== this.#session.player?.id) {
      if (event.type === "board") this.rivals.set(event.player, new SeatView(this.game, event));
      else this.rivals.get(event.player)?.follow(event.move, event);
    } else if (this.own) {
      this.own.take(event);
    } else if (event.type === "board") {
      this.own = new OwnSeat(this.#session.link, this.id, new SeatView(this.game, event), this.#room.undo);
    }
  }
}
