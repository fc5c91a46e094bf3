// Turns taps and keys into moves. A card is picked up from one place and put down on another.

import { calm } from "../parts/dom.js";
import { PILE_KEYS } from "../parts/help.js";
import { cardLabel, cardName, FACE_DOWN } from "../rules/cards.js";
import { preferred } from "./preferences.js";

/** @import {Table} from "./table.js" */

/**
 * @typedef {object} MoveListener
 * @property {(move: Move) => void} play
 * @property {(message: string) => void} refuse
 * @property {(message: string) => void} narrate For a screen reader.
 */

export class MoveInput {
  /** The place whose top card is picked up. @type {string | null} */
  held = null;
  /** @type {Element | undefined} */
  #heldCard;
  #table;
  #listener;

  /** @param {Table} table @param {MoveListener} listener @param {AbortSignal} signal */
  constructor(table, listener, signal) {
    this.#table = table;
    this.#listener = listener;
    for (const [place, element] of table.places) {
      // A click that no pointer made comes from Enter, Space or a screen reader.
      element.addEventListener("click", (event) => this.#choose(place, event.detail > 0 && preferred("oneTap")));
    }
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  /** Pick up a place's top card, or nothing, and mark where it may go. @param {string | null} place */
  hold(place) {
    const table = this.#table;
    this.held = place;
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
    if (this.held) this.hold(this.#table.topOf(this.held) === this.#heldCard ? this.held : null);
  }

  /** @param {Move} move */
  play(move) {
    this.hold(null);
    this.#listener.play(move);
  }

  /** @param {string} place @param {boolean} eager Whether a card with one good move makes it at once. */
  #choose(place, eager) {
    const { board } = this.#table;
    if (!board || !this.#table.places.has(place)) return;
    if (place === "s") this.play(board.turn ?? "draw");
    else if (this.held === place) this.#again(place);
    else if (this.held && place !== "w") this.play(`${this.held}-${place}`);
    else if (place !== "f") this.#pickUp(place, eager);
  }

  /** Choosing a card twice sends it to the likeliest place. @param {string} place */
  #again(place) {
    const [target] = this.#likely(place);
    if (target) this.play(`${place}-${target}`);
    else this.hold(null);
  }

  /** A foundation, or else the piles that the card builds on, or else a space. @param {string} place */
  #likely(place) {
    const { board } = this.#table;
    if (!board) return [];
    const targets = board.targets(place);
    if (targets[0] === "f") return ["f"];
    const builds = targets.filter((pile) => board.cardsAt(pile).length);
    const alone = place !== "w" && board.cardsAt(place).length === 1;
    return builds.length || alone ? builds : targets.slice(0, 1);
  }

  /** @param {string} place @param {boolean} eager */
  #pickUp(place, eager) {
    const { board } = this.#table;
    const card = board?.cardsAt(place).at(-1);
    if (!board || card === FACE_DOWN) return;
    const [targets, likely] = [board.targets(place), this.#likely(place)];
    if (!card) {
      this.#listener.refuse(board.whyEmpty(place));
    } else if (eager && likely.length === 1) {
      this.play(`${place}-${likely[0]}`);
    } else if (eager && !targets.length) {
      this.hold(null);
      this.#listener.refuse(`${cardLabel(card)} has nowhere to go`);
      if (!calm()) this.#table.topOf(place)?.animate({ translate: ["0", "-5px", "5px", "-3px", "0"] }, 240);
    } else {
      this.hold(place);
      const names = targets.map((target) => (target === "f" ? "a foundation" : `pile ${target}`));
      this.#listener.narrate(
        `Holding ${cardName(card)}. It can go ${names.length ? `to ${names.join(" or ")}` : "nowhere"}.`,
      );
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = event.key.toLowerCase();
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (document.querySelector("dialog") || (chord && key !== "z")) return;
    if (key === "u" || key === "z") this.play("undo");
    else if (key === "escape") this.hold(null);
    else if (key === "d" || key === "r") this.#choose("s", false);
    else if (key === "w") this.#choose("w", false);
    else if (key === "f") this.#sendHome();
    else if (key.startsWith("arrow")) this.#moveFocus(key.slice("arrow".length));
    else if (key.length === 1 && PILE_KEYS.includes(key)) this.#choose(String(PILE_KEYS.indexOf(key) + 1), false);
    else return;
    event.preventDefault();
  }

  #sendHome() {
    const source = this.held ?? this.#focused;
    if (source && source !== "s" && source !== "f") this.play(`${source}-f`);
  }

  get #focused() {
    return [...this.#table.places].find(([, element]) => element === document.activeElement)?.[0];
  }

  /** @param {string} way */
  #moveFocus(way) {
    const { places, plan, game } = this.#table;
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
