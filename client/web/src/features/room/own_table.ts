// Joins the player's own table to their seat: it shows the seat's board, and plays the table's moves.

import { effect } from "@preact/signals";
import { type OwnSeat, preferred, type Race, type Refused, reactive } from "../../net";
import { cardName, FACE_DOWN, IllegalMove } from "../../rules";
import { allowDragging, MoveInput, Table } from "../../table";
import { tellOfLostMoves } from "../starting";
import { hintFor } from "./hints";

const HOME_EVERY_MS = 70;

export class OwnTable {
  /** Why the last move was not made. */
  @reactive accessor refusal = "";
  /** The last thing that happened, for a screen reader. */
  @reactive accessor narration = "";
  readonly table: Table;
  readonly input: MoveInput;
  #race: Race;
  #own: OwnSeat;
  #until: AbortSignal;
  #homeTimer = 0;
  #drawing = false;
  #toldOfLoss = false;

  constructor(race: Race, own: OwnSeat, until: AbortSignal) {
    [this.#race, this.#own, this.#until] = [race, own, until];
    this.table = new Table(race.game, "Your board", true);
    const listener = {
      play: (move: Move) => this.#play(move),
      refuse: (reason: string) => (this.refusal = reason),
      narrate: (text: string) => (this.narration = text),
    };
    this.input = new MoveInput(this.table, listener, until);
    allowDragging(this.table, this.input);
    until.addEventListener(
      "abort",
      effect(() => this.#show()),
    );
  }

  #show() {
    const [{ shown }, move] = [this.#own, hintFor(this.#race)?.move];
    this.table.show(shown);
    this.table.mark(move ? [{ move, kind: "advised" }] : []);
    this.input.refresh();
    const top = shown.waste.at(-1);
    if (this.#drawing && top && top !== FACE_DOWN) [this.narration, this.#drawing] = [`Drew ${cardName(top)}`, false];
  }

  #play(move: Move) {
    clearTimeout(this.#homeTimer);
    try {
      this.#own.play(move, (refused) => this.#turnedDown(refused));
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      this.refusal = error.message;
      return;
    }
    const [[, card], [, target]] = [this.#own.shown.trail.at(-1) ?? [], move.split("-")];
    if (card && target) this.narration = `${cardName(card)} to ${target === "f" ? "a foundation" : `pile ${target}`}`;
    else this.narration = { undo: "Undone", redeal: "Waste turned over" }[move] ?? "";
    [this.refusal, this.#drawing] = ["", move === "draw"];
    // Not after an undo, which would only be made again.
    if (move !== "undo") this.#sendHomeSoon();
  }

  #sendHomeSoon() {
    this.#homeTimer = setTimeout(() => {
      const move = preferred("autoHome") && this.#race.playing && !this.#until.aborted && this.#own.shown.safeMove();
      // It waits while a card is picked up, or that card could go before the player has said where.
      if (move && this.input.held) this.#sendHomeSoon();
      else if (move) this.#play(move);
    }, HOME_EVERY_MS);
  }

  #turnedDown({ code, message }: Refused) {
    const { overdue } = this.#own;
    // A notice outlasts the table, and the first refusal of a batch is the one that has the reason.
    if (overdue && !this.#toldOfLoss) tellOfLostMoves(overdue, message);
    this.#toldOfLoss = overdue > 1;
    if (code !== "not_playing") this.refusal = message;
  }
}
