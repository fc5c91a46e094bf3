// Recognises a tap that only completes the move just made, and so must not start another.
// That is the second half of a double click, or a tap on the place to which one tap already sent the card.

import type { Table } from "./table";

const DOUBLE_TAP_MS = 500;
// Players draw in quick succession, but nobody can look at a card and decide on another this fast.
const DOUBLE_DRAW_MS = 250;
// A card may go on to a foundation by itself while the finger is on its way to the card's place.
const REACH_MS = 3000;

export class SecondTap {
  #first: { place: string; at: number; sentTo?: string; card?: Element } | null = null;
  #table;

  constructor(table: Table) {
    this.#table = table;
  }

  /**
   * Call it once a tap's move is on the table.
   * @param sentTo Where the card went, if the player did not say where.
   */
  expectAfter(place: string, tap: MouseEvent, sentTo?: string) {
    this.#first = { place, at: tap.timeStamp, sentTo, card: sentTo ? this.#table.topOf(sentTo) : undefined };
  }

  forget() {
    this.#first = null;
  }

  /** Only the very next tap can be the second. */
  take(place: string, tap: MouseEvent) {
    const first = this.#first;
    this.forget();
    if (!first) return false;
    const elapsed = tap.timeStamp - first.at;
    if (place === first.sentTo) return elapsed < REACH_MS || this.#table.topOf(place) === first.card;
    if (place !== first.place) return false;
    // `detail` counts clicks by the system's own setting, which some people slow down. iOS does not count.
    return place === "s" ? tap.detail > 1 && elapsed < DOUBLE_DRAW_MS : tap.detail === 2 || elapsed < DOUBLE_TAP_MS;
  }
}
