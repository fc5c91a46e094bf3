// The cards, drawn in a box of 100 by 140. Rank and suit both lie in the top strip, which is all
// that shows of a covered card. Each face has a large and a small drawing: cards.css picks one.

import { FACE_DOWN, rankLabel, rankOf } from "../rules";
import { type Attributes, html, svg } from "./elements";

const SUITS: Record<string, string> = {
  C: "M50 3a21 21 0 0 0-14 36.6A21 21 0 1 0 46 65c-1 15-5 25-13 32h34c-8-7-12-17-13-32a21 21 0 1 0 10-25.4A21 21 0 0 0 50 3Z",
  D: "M50 1Q67 28 89 50 67 72 50 99 33 72 11 50 33 28 50 1Z",
  H: "M50 95C24 70 4 54 4 32 4 17 15 7 28 7c10 0 18 6 22 16C54 13 62 7 72 7c13 0 24 10 24 25 0 22-20 38-46 63Z",
  S: "M50 1C26 27 6 40 6 59c0 12 9 20 20 20 8 0 15-4 20-11-1 13-5 22-13 29h34c-8-7-12-16-13-29 5 7 12 11 20 11 11 0 20-8 20-20C94 40 74 27 50 1Z",
};

// By rank: how far down the pips lie, from 0 to 6, in each side column and in the middle one.
const PIPS: Record<number, { sides?: number[]; centre?: number[] }> = {
  2: { centre: [0.5, 5.5] },
  3: { centre: [0, 3, 6] },
  4: { sides: [0.5, 5.5] },
  5: { sides: [0.5, 5.5], centre: [3] },
  6: { sides: [0, 3, 6] },
  7: { sides: [0, 3, 6], centre: [1.5] },
  8: { sides: [0, 3, 6], centre: [1.5, 4.5] },
  9: { sides: [0, 2, 4, 6], centre: [3] },
  10: { sides: [0, 2, 4, 6], centre: [1, 5] },
};

// Each court card's hair, beard and headgear, as a class and a path.
const COURTS: Record<number, [string, string][]> = {
  11: [
    ["gold", "M58 62q4-14 20-15-1 14-16 19Z"],
    ["robe", "M33 74q-3-15 17-15t17 15Z"],
    ["gold", "M33 71h34v5H33Z"],
  ],
  12: [
    ["gold", "M36 73l-5-16 12 7 7-13 7 13 12-7-5 16Z"],
    ["robe", "M50 63l3 4-3 4-3-4ZM46 93q4-2 8 0-4 4-8 0Z"],
  ],
  13: [
    ["hair", "M37 87q6 6 13 2 7 4 13-2 0 17-13 22-13-5-13-22Z"],
    ["gold", "M35 74l-3-21 10 9 8-14 8 14 10-9-3 21Z"],
    ["robe", "M35 69h30v3H35Z"],
  ],
};

function pip(suit: string, x: number, y: number, size: number, upturned = false) {
  const transform = `translate(${x} ${y}) rotate(${upturned ? 180 : 0}) scale(${size / 100}) translate(-50 -50)`;
  return svg("path", { d: SUITS[suit], transform });
}

function court(rank: number, suit: string) {
  const hair = rank === 12 ? "M35 72q-3 22-9 34 24 8 48 0-6-12-9-34Z" : "M34 72q-3 12-1 22h34q2-10-1-22Z";
  return [
    svg("rect", { class: "panel", x: 12, y: 43, width: 76, height: 88, rx: 5 }),
    svg("path", { class: "hair", d: hair }),
    svg("path", { class: "robe", d: "M17 131q1-27 33-30 32 3 33 30Z" }),
    svg("path", { class: "gold", d: "M33 105l17-6 17 6-17 9Z" }),
    svg("ellipse", { class: "skin", cx: 50, cy: 84, rx: 13, ry: 16 }),
    svg("path", { class: "eyes", d: "M44.5 82v1M55.5 82v1" }),
    COURTS[rank].map(([kind, d]) => svg("path", { class: kind, d })),
    svg("g", "badge", pip(suit, 50, 122, 12)),
  ];
}

function middle(rank: number, suit: string) {
  if (rank === 1) return pip(suit, 50, 85, 56);
  if (rank > 10) return court(rank, suit);
  const { sides = [], centre = [] } = PIPS[rank];
  const column = (x: number, rows: number[]) =>
    rows.map((row) => pip(suit, x, 55 + row * 11, rank > 8 ? 20 : 23, row > 3));
  return [column(27, sides), column(73, sides), column(50, centre)];
}

function index(card: Card, size: number) {
  // Two digits are squeezed to leave room for the suit.
  const place: Attributes =
    card[0] === "T" ? { x: 4, textLength: size * 1.02, lengthAdjust: "spacingAndGlyphs" } : { x: 7 };
  return svg("text", { ...place, y: 5 + size * 0.76, "font-size": size }, rankLabel(card));
}

export function cardElement(card: Card) {
  if (card === FACE_DOWN) return html("div", { class: "card back", "aria-hidden": true });
  const suit = card[1];
  const face = svg(
    "svg",
    { viewBox: "0 0 100 140" },
    svg("g", "large", index(card, 33), pip(suit, 80, 19, 24), middle(rankOf(card), suit)),
    svg("g", "small", index(card, 48), pip(suit, 77, 24, 34), pip(suit, 50, 94, 62)),
  );
  return html("div", { class: `card suit-${suit}`, "data-card": card, "aria-hidden": true }, face);
}

export const suitSign = (suit: string) =>
  svg("svg", { class: "sign", viewBox: "0 0 100 100", "aria-hidden": true }, svg("path", { d: SUITS[suit] }));
