// Turns taps and keys into moves. A card is picked up from one place and put down on another.

import { preferred } from "../net";
import { cardLabel, cardName, FACE_DOWN } from "../rules";
import { calm } from "../ui";
import { keyOf, PILE_KEYS } from "./keys";
import { SecondTap } from "./second_tap";
import type { Table } from "./table";

export type MoveListener = {
  play: (move: Move) => void;
  refuse: (message: string) => void;
  /** For a screen reader. */
  narrate: (message: string) => void;
};

export class MoveInput {
  /** The place whose top card is picked up. */
  held: string | null = null;
  #heldCard: Element | undefined;
  readonly table: Table;
  #listener;
  #secondTap;

  constructor(table: Table, listener: MoveListener, signal: AbortSignal) {
    this.table = table;
    this.#listener = listener;
    this.#secondTap = new SecondTap(table);
    for (const [place, element] of table.places) {
      // A click that no pointer made comes from Enter, Space or a screen reader.
      element.addEventListener("click", (event) => (event.detail ? this.#tap(place, event) : this.#choose(place)));
    }
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  /** Pick up a place's top card, or nothing, and mark where it may go. */
  hold(place: string | null) {
    const table = this.table;
    this.held = place;
    this.#secondTap.forget();
    this.#heldCard = place ? table.topOf(place) : undefined;
    for (const marked of table.element.querySelectorAll(".held, .target")) marked.classList.remove("held", "target");
    for (const [name, element] of table.places) element.ariaPressed = name === place ? "true" : null;
    if (!place) return;
    this.#heldCard?.classList.add("held");
    for (const target of table.board?.targets(place) ?? []) {
      (target === "f" ? table.places.get("f") : table.topOf(target))?.classList.add("target");
    }
  }

  /** The board changed, and the card that was picked up may no longer be there. */
  refresh() {
    if (this.held) this.hold(this.table.topOf(this.held) === this.#heldCard ? this.held : null);
  }

  play(move: Move) {
    this.hold(null);
    this.#listener.play(move);
  }

  #tap(place: string, event: MouseEvent) {
    if (this.#secondTap.take(place, event)) return;
    const move = this.#choose(place, preferred("oneTap"));
    if (!move) return;
    const [source, target] = move.split("-");
    this.#secondTap.expectAfter(place, event, source === place ? target : undefined);
  }

  /**
   * Returns the move that this made, if it made one.
   * @param eager Whether a card with one good move makes it at once.
   */
  #choose(place: string, eager = false) {
    const { board, places } = this.table;
    if (!board || !places.has(place)) return;
    let move: Move | undefined;
    if (place === "s") move = board.turn ?? "draw";
    else if (this.held === place) move = this.#again(place);
    else if (this.held && place !== "w") move = `${this.held}-${place}`;
    else if (place !== "f") move = this.#pickUp(place, eager);
    if (move) this.play(move);
    return move;
  }

  /** Choosing a card twice sends it to the likeliest place, or else lets go of it. */
  #again(place: string) {
    const [target] = this.#likely(place);
    this.hold(null);
    return target && `${place}-${target}`;
  }

  /** A foundation, or else the piles that the card builds on, or else a space. */
  #likely(place: string) {
    const { board } = this.table;
    if (!board) return [];
    const targets = board.targets(place);
    if (targets[0] === "f") return ["f"];
    const builds = targets.filter((pile) => board.cardsAt(pile).length);
    const alone = place !== "w" && board.cardsAt(place).length === 1;
    return builds.length || alone ? builds : targets.slice(0, 1);
  }

  /** Returns a move only if the player can have meant no other. */
  #pickUp(place: string, eager: boolean) {
    const { board } = this.table;
    const card = board?.cardsAt(place).at(-1);
    if (!board || card === FACE_DOWN) return;
    const [targets, likely] = [board.targets(place), this.#likely(place)];
    if (!card) {
      this.#listener.refuse(board.whyEmpty(place));
    } else if (eager && likely.length && (targets.length === 1 || board.safeToSendHome(card))) {
      return `${place}-${likely[0]}`;
    } else if (eager && !targets.length) {
      this.hold(null);
      this.#listener.refuse(`${cardLabel(card)} has nowhere to go`);
      if (!calm()) this.table.topOf(place)?.animate({ translate: ["0", "-5px", "5px", "-3px", "0"] }, 240);
    } else {
      this.hold(place);
      const names = targets.map((target) => (target === "f" ? "a foundation" : `pile ${target}`));
      const where = names.length ? `to ${names.join(" or ")}` : "nowhere";
      this.#listener.narrate(`Holding ${cardName(card)}. It can go ${where}.`);
    }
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
    if (key === "u" || key === "z") return () => this.play("undo");
    if (key === "escape") return () => this.hold(null);
    if (key === "d" || key === "r") return () => this.#choose("s");
    if (key === "w") return () => this.#choose("w");
    if (key === "f") return () => this.#sendHome();
    if (key.startsWith("arrow")) return () => this.#moveFocus(key.slice("arrow".length));
    if (key.length === 1 && PILE_KEYS.includes(key)) return () => this.#choose(String(PILE_KEYS.indexOf(key) + 1));
  }

  #sendHome() {
    const source = this.held ?? this.#focused;
    if (source && source !== "s" && source !== "f") this.play(`${source}-f`);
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
      to = pile < 1 ? names[names.indexOf("1") - 1] : pile > game.piles ? from : String(pile);
    } else if (from && way === "up") {
      to = from;
    }
    places.get(to)?.focus();
  }
}
