// The cards, drawn in a box of 100 by 140. Rank and suit both lie in the top strip, which is all
// that shows of a covered card. A small card has a drawing of its own, with a larger rank.

import { FACE_DOWN, rankOf } from "../rules";
import { courtHalf } from "./courts";
import { html, svg } from "./elements";

const SUITS: Record<string, string> = {
  C: "M50 3a21 21 0 0 0-14 36.6A21 21 0 1 0 46 65c-1 15-5 25-13 32h34c-8-7-12-17-13-32a21 21 0 1 0 10-25.4A21 21 0 0 0 50 3Z",
  D: "M50 1Q67 28 89 50 67 72 50 99 33 72 11 50 33 28 50 1Z",
  H: "M50 95C24 70 4 54 4 32 4 17 15 7 28 7c10 0 18 6 22 16C54 13 62 7 72 7c13 0 24 10 24 25 0 22-20 38-46 63Z",
  S: "M50 1C26 27 6 40 6 59c0 12 9 20 20 20 8 0 15-4 20-11-1 13-5 22-13 29h34c-8-7-12-16-13-29 5 7 12 11 20 11 11 0 20-8 20-20C94 40 74 27 50 1Z",
};

// The ranks are strokes in a box of 20 by 28, because a font may put the Q's tail below the strip.
const RANKS: Record<string, string> = {
  A: "M1 28 10 0l9 28M4.5 20h11",
  2: "M2 7C2-2 18-2.5 18 7.5 18 15 2 20 2 28h16.5",
  3: "M3 0h14L9 11c12-1 12 17 1 17q-6 0-8-4",
  4: "M14.5 28V0L1 20h19",
  5: "M17 0H4.5L3 12.5C9 8 18 10 18 19c0 10-12 11.5-16 5",
  6: "M15 .5C7-2 2 6 2 18c0 13.5 16 13 16 1.5C18 9 4 8 2 18",
  7: "M2 0h16Q9 13 8 28",
  8: "M10 12.5a7 6.3 0 1 1 .1 0 8.3 7.8 0 1 1-.1 0",
  9: "M5 27.5C13 30 18 22 18 10 18-3.5 2-3 2 8.5 2 19 16 20 18 10",
  T: "M-1 3l3-3v28M10 8a6.5 8 0 0 1 13 0v12a6.5 8 0 0 1-13 0Z",
  J: "M8 0h8v20C16 31 2 30.5 2 21",
  Q: "M1 10a9 10 0 0 1 18 0v5a9 10 0 0 1-18 0ZM9.5 16 21 29",
  K: "M3 0v28M18 0 3 17M9 11.5 19 28",
};

// By rank: how far down the pips lie, from 0 to 6, in each side column and in the middle one.
const PIPS: Record<number, { sides?: number[]; centre?: number[] }> = {
  2: { centre: [0, 6] },
  3: { centre: [0, 3, 6] },
  4: { sides: [0, 6] },
  5: { sides: [0, 6], centre: [3] },
  6: { sides: [0, 3, 6] },
  7: { sides: [0, 3, 6], centre: [1.5] },
  8: { sides: [0, 3, 6], centre: [1.5, 4.5] },
  9: { sides: [0, 2, 4, 6], centre: [3] },
  10: { sides: [0, 2, 4, 6], centre: [1, 5] },
};

function pip(suit: string, x: number, y: number, size: number, upturned = false) {
  const transform = `translate(${x} ${y}) rotate(${upturned ? 180 : 0}) scale(${size / 100}) translate(-50 -50)`;
  return svg("path", { d: SUITS[suit], transform });
}

function pips(rank: number, suit: string) {
  if (rank === 1) return pip(suit, 50, 70, 54);
  const { sides = [], centre = [] } = PIPS[rank];
  const column = (x: number, rows: number[]) =>
    rows.map((row) => pip(suit, x, 70 + (row - 3) * (rank > 6 ? 9.6 : 9), rank > 8 ? 19 : rank > 6 ? 20 : 23, row > 3));
  return [column(29, sides), column(71, sides), column(50, centre)];
}

function large(card: Card) {
  const [rank, suit] = [rankOf(card), card[1]];
  const half = () => [
    rank > 10 ? courtHalf(card) : [],
    placed("rank", RANKS[card[0]], 0.74, 7.5, 7.5),
    placed("suit", SUITS[suit], 0.2, 75, 7.5),
  ];
  return [half(), svg("g", { transform: "rotate(180 50 70)" }, half()), rank > 10 ? [] : pips(rank, suit)];
}

// What a path's numbers are: places across and down, radii, or neither. For any other command they are "xy".
const NUMBERS: Record<string, string> = { H: "x", V: "y", A: "rr---xy" };

/** A path, scaled and then moved. With a `transform` for each sign, a full table's frames take far longer. */
function placed(kind: string, outline: string, scale: number, x: number, y: number) {
  const d = outline.replace(/([a-z])([^a-z]*)/gi, (_, command: string, list: string) => {
    const roles = NUMBERS[command.toUpperCase()] ?? "xy";
    const offsets: Record<string, number> = command === command.toUpperCase() ? { x, y } : {};
    const numbers = (list.match(/-?\d*\.?\d+/g) ?? []).map((number, n) => {
      const role = roles[n % roles.length];
      return role === "-" ? number : Number(number) * scale + (offsets[role] ?? 0);
    });
    return command + numbers.join(" ");
  });
  return svg("path", { class: kind, d });
}

function small(card: Card) {
  const bust = () => svg("svg", { x: 5, y: 47, width: 90, height: 88, viewBox: "18 3 64 62.5" }, courtHalf(card));
  return [
    placed("rank", RANKS[card[0]], 1.1, 11, 8.5),
    placed("suit", SUITS[card[1]], 0.36, 57, 6),
    rankOf(card) > 10 ? bust() : placed("pip", SUITS[card[1]], 0.62, 19, 63),
  ];
}

/** Draw a card on its element, in place of what that showed. */
export function paint(element: HTMLElement, card: Card, compact = false) {
  element.dataset.card = card;
  const drawing = compact ? small : large;
  const face = () => svg("svg", { class: `face suit-${card[1]}`, viewBox: "0 0 100 140" }, drawing(card));
  element.classList.toggle("back", card === FACE_DOWN);
  element.classList.toggle("compact", compact);
  element.replaceChildren(card === FACE_DOWN ? html("div", "face") : face());
  return element;
}

export const blankCard = () => html("div", { class: "card", "aria-hidden": true });

export const suitSign = (suit: string) =>
  svg("svg", { class: "sign", viewBox: "0 0 100 100", "aria-hidden": true }, svg("path", { d: SUITS[suit] }));
