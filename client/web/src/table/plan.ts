// Where each card lies on a table of a given size. All lengths are in pixels.

import { hasStock } from "../rules";

const ASPECT = 1.4;
const PITCH = 1.1;
const WIDEST = 118;
// Below this width a card shows its small drawing, whose top strip is deeper.
const SMALL_BELOW = 66;
const NARROWEST = 8;
const ROW_GAP = 4;

/** How much of a covered card must show for its rank and suit to be whole. See faces.ts. */
const stripOf = (width: number) => Math.ceil(width * (width < SMALL_BELOW ? 0.44 : 0.34));

export type Spot = { x: number; y: number; scale?: number };

export class Plan {
  /** Of a card. */
  readonly width: number;
  readonly height: number;
  readonly small: boolean;
  readonly columns: number;
  /** From one pile to the next. */
  readonly pitch: number;
  readonly left: number;
  readonly span: number;
  /** The space for a pile's number. */
  readonly label: number;
  /** Where each row of piles begins, and where the last one ends. */
  readonly edges: number[];
  #game;

  /**
   * A long pile takes height from the other row, and then makes every card smaller. No pile moves sideways.
   * @param lengths How many cards each pile has.
   */
  constructor(game: Game, width: number, height: number, lengths: number[]) {
    this.#game = game;
    const label = height > 360 ? 18 : 0;
    const covered = game.pile_limit ? game.pile_limit - 1 : game.dealt / game.piles + 3;
    const fitting = (rows: number) => {
      const tall = (height - rows * label) / (ASPECT + 0.2 + rows * (ASPECT + 0.15 + covered * 0.33));
      return Math.min(WIDEST, width / (Math.ceil(game.piles / rows) * PITCH), tall);
    };
    // On a phone held upright, twelve piles make two rows of six.
    const rows = fitting(2) > fitting(1) * 1.25 ? 2 : 1;
    this.columns = Math.ceil(game.piles / rows);
    const usual = Math.max(NARROWEST, Math.floor(fitting(rows)));
    this.pitch = Math.min(width / this.columns, usual * 1.25);

    const longest = Array.from({ length: rows }, (_, row) =>
      Math.max(1, ...lengths.slice(row * this.columns, (row + 1) * this.columns)),
    );
    const needs = (card: number) =>
      longest.map((length) => label + (length - 1) * stripOf(card) + Math.round(card * ASPECT) + ROW_GAP);
    const topOf = (card: number) => Math.round(card * ASPECT) + card * 0.2;
    const fits = (card: number) => needs(card).reduce((sum, need) => sum + need, topOf(card)) <= height;
    this.width = usual;
    while (this.width > NARROWEST && !fits(this.width)) this.width -= 1;

    this.height = Math.round(this.width * ASPECT);
    this.small = this.width < SMALL_BELOW;
    this.span = this.pitch * (this.columns - 1) + this.width;
    this.left = (width - this.span) / 2;
    this.label = label;
    const top = topOf(this.width);
    const [upper, lower] = needs(this.width);
    const between = Math.max(top + upper, Math.min((top + height) / 2, height - lower));
    this.edges = rows === 2 ? [top, between, height] : [top, height];
  }

  /** @param pile Its number. */
  #rowOf(pile: string) {
    const row = Math.floor((Number(pile) - 1) / this.columns);
    return { y: this.edges[row], height: this.edges[row + 1] - this.edges[row] };
  }

  /**
   * @param stack `s`, `w`, a pile's number, or `f` and a foundation's index.
   * @param index Of the card, from the bottom.
   * @param count Of the stack's cards.
   */
  spot(stack: string, index = 0, count = 1): Spot {
    if (stack === "s") return { x: this.left, y: 0 };
    if (stack === "w") {
      const step = this.width * (this.small ? 0.56 : 0.42);
      const fanned = 1 + Math.floor((this.span - this.pitch - this.width) / step);
      return { x: this.left + this.pitch + step * Math.max(0, index - Math.max(0, count - fanned)), y: 0 };
    }
    if (stack[0] === "f") {
      const homes = this.#game.foundations.length;
      const scale = Math.min(1, this.span / (this.pitch * (homes - 1) + this.width));
      const indent = (Math.max(0, this.columns - homes) * this.pitch) / 2;
      const x = this.left + indent + Number(stack.slice(1)) * this.pitch * scale;
      return { x, y: (this.height * (1 - scale)) / 2, scale };
    }
    const row = this.#rowOf(stack);
    const room = row.height - this.label - this.height - ROW_GAP;
    const step = Math.min(this.width * (this.small ? 0.48 : 0.38), room / Math.max(1, count - 1));
    return { x: this.left + ((Number(stack) - 1) % this.columns) * this.pitch, y: row.y + this.label + index * step };
  }

  /** What a finger may touch to mean `s`, `w`, `f` or a pile's number. */
  area(place: string) {
    const { x, y } = this.spot(place === "f" ? "f0" : place);
    const margin = (this.pitch - this.width) / 2;
    const across = (width: number) => ({ x: x - margin, width: width + 2 * margin });
    if (place === "s") return { ...across(this.width), y, height: this.height };
    if (place === "w") return { ...across(this.span - this.pitch), y, height: this.height };
    if (place === "f") return { ...across(this.span - 2 * (x - this.left)), y: 0, height: this.height };
    return { ...across(this.width), ...this.#rowOf(place) };
  }
}

/** The places of a game, in reading order. */
export function placesOf(game: Game) {
  const piles = Array.from({ length: game.piles }, (_, n) => String(n + 1));
  return [...(hasStock(game) ? ["s", "w"] : []), ...(game.foundations ? ["f"] : []), ...piles];
}
