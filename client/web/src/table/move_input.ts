// Gives the player's taps and keys to their hand, and shows on the table what it holds.

import { preferred } from "../net";
import { type Board, cardName } from "../rules";
import { calm, holdComponents } from "../ui";
import { type Eagerness, type Grip, Hand, type Meaning, type Tap } from "./hand";
import { keyOf, PILE_KEYS } from "./keys";
import type { Table } from "./table";

export type MoveListener = {
  /** The moves of one gesture. Those after one that is refused must not be made. */
  play: (moves: Move[]) => void;
  refuse: (message: string) => void;
  /** For a screen reader. */
  narrate: (message: string) => void;
  /** Where each move counts, one tap never passes over a space. */
  careful?: boolean;
};

export class MoveInput {
  readonly table: Table;
  #hand = new Hand();
  #heldCard: Element | undefined;
  #marked: (HTMLElement | undefined)[] = [];
  #listener;

  constructor(table: Table, listener: () => MoveListener, signal: AbortSignal) {
    this.table = table;
    this.#listener = listener;
    for (const [place, element] of table.places) {
      // A click that no pointer made comes from Enter, Space or a screen reader.
      element.addEventListener("click", (event) => event.detail || this.#choose(place));
    }
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  get held() {
    return this.#hand.held;
  }

  tap(tap: Tap) {
    const { refusal } = this.#act((board) => this.#hand.tap(board, tap, this.#eagerness));
    if (refusal && !calm()) this.table.topOf(tap.place)?.animate({ translate: ["0", "-5px", "5px", "-3px", "0"] }, 240);
  }

  pickUp = (grip: Grip) => this.#act((board) => this.#hand.pickUp(board, grip));
  letGo = () => this.pickUp({ place: "f", count: 0 });
  drop = (target: string) => this.#act((board) => this.#hand.drop(board, target));
  undo = () => this.#act((board) => this.#hand.undo(board));
  sendHome = (move: Move) => this.#act(() => this.#hand.sendHome(move, performance.now()));

  /** The board changed, and what was picked up may no longer be there, or may have other places. */
  refresh() {
    const { held, table } = this;
    if (!held || !table.board) return;
    this.#hand.pickUp(table.board, table.topOf(held.place) === this.#heldCard ? held : { ...held, count: 0 });
    this.#mark();
  }

  /** In German a card that can build is hardly ever meant for a space. In Chateau it often is. */
  get #eagerness(): Eagerness {
    if (preferred("likeliest")) return "likeliest";
    if (!preferred("oneTap")) return "never";
    return this.table.game.foundations || this.#listener().careful ? "only" : "builds";
  }

  #act(action: (board: Board) => Meaning | undefined) {
    const [{ board }, listener] = [this.table, this.#listener()];
    if (!board) return {};
    const { moves, refusal } = action(board) ?? {};
    this.#mark();
    if (moves) {
      holdComponents();
      listener.play(moves);
    } else listener.refuse(refusal ?? "");
    const { held } = this;
    if (!held) return { refusal };
    const cards = board.cardsAt(held.place).slice(-held.count).map(cardName);
    const places = [...held.ways.keys()].map((target) => (target === "f" ? "a foundation" : `pile ${target}`));
    const where = places.length ? `to ${places.join(" or ")}` : "nowhere";
    listener.narrate(`Holding ${cards.join(", ")}. ${held.count > 1 ? "They" : "It"} can go ${where}.`);
    return {};
  }

  #mark() {
    const { table, held } = this;
    for (const marked of this.#marked.splice(0)) marked?.classList.remove("held", "target");
    for (const [name, element] of table.places) element.ariaPressed = name === held?.place ? "true" : null;
    if (!held) return;
    this.#heldCard = table.topOf(held.place);
    const home = table.board?.homeFor(table.board.cardsAt(held.place).at(-1) ?? "");
    const targets = [...held.ways.keys()].map((target) => table.topOf(target === "f" ? `f${home}` : target));
    this.#marked = [...table.cardsOf(held), ...targets];
    for (const element of this.#marked) element?.classList.add(targets.includes(element) ? "target" : "held");
  }

  #choose(place: string) {
    if (this.table.places.has(place)) this.#act((board) => this.#hand.key(board, place));
  }

  #press(event: KeyboardEvent) {
    const key = keyOf(event);
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (document.querySelector("dialog") || (chord && key !== "z")) return;
    const action = this.#actionOf(key);
    // A key that is held down acts once, and so does Enter on a button. Only the arrows repeat.
    const repeated = event.repeat && !key.startsWith("arrow");
    if (action || (repeated && key === "enter")) event.preventDefault();
    if (!repeated) action?.();
  }

  #actionOf(key: string) {
    if (key === "u" || key === "z") return this.undo;
    if (key === "escape") return this.letGo;
    if (key === "d" || key === "r") return () => this.#choose("s");
    if (key === "w") return () => this.#choose("w");
    if (key === "m") return () => this.#act((board) => void this.#hand.takeMore(board));
    if (key === "f") return () => this.#toFoundation();
    if (key.startsWith("arrow")) return () => this.#moveFocus(key.slice("arrow".length));
    if (key.length === 1 && PILE_KEYS.includes(key)) return () => this.#choose(String(PILE_KEYS.indexOf(key) + 1));
  }

  #toFoundation() {
    const place = this.#focused;
    if (!this.held && place && place !== "s") this.pickUp({ place, count: 1 });
    if (this.held) this.drop("f");
  }

  get #focused() {
    return [...this.table.places].find(([, element]) => element === document.activeElement)?.[0];
  }

  #moveFocus(way: string) {
    const { places, plan, game } = this.table;
    const names = [...places.keys()];
    const from = this.#focused;
    let to = "1";
    if (from && (way === "left" || way === "right")) {
      to = names[(names.indexOf(from) + (way === "left" ? names.length - 1 : 1)) % names.length];
    } else if (from && Number(from) && plan) {
      const pile = Number(from) + (way === "up" ? -plan.columns : plan.columns);
      to = pile < 1 || pile > game.piles ? names[names.indexOf("1") - 1] : String(pile);
    }
    places.get(to)?.focus();
  }
}
