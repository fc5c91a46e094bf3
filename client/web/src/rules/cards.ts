// A card is two characters, a rank and a suit: `TD`.

const RANKS = "A23456789TJQK";
const SIGNS: Record<string, string> = { C: "♣", D: "♦", H: "♥", S: "♠" };
const SUITS: Record<string, string> = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const NAMES: Record<number, string> = { 1: "Ace", 11: "Jack", 12: "Queen", 13: "King" };

/** A card that has been drawn, and that the server has yet to name. */
export const FACE_DOWN = "??";

/** Ace is 1, King is 13, and no card is 0. */
export const rankOf = (card: Card | null | undefined) => (card ? RANKS.indexOf(card[0]) + 1 : 0);

export const cardOf = (rank: number, suit: string) => RANKS[rank - 1] + suit;

export const rankLabel = (card: Card) => card[0].replace("T", "10");

/** `10♦` */
export const cardLabel = (card: Card) => rankLabel(card) + SIGNS[card[1]];

/** `Queen of hearts` */
export const cardName = (card: Card) =>
  card === FACE_DOWN ? "a face-down card" : `${NAMES[rankOf(card)] ?? rankOf(card)} of ${SUITS[card[1]]}`;

/** `an 8`, `a Jack` */
export const spokenRank = (rank: number) => `${rank === 1 || rank === 8 ? "an" : "a"} ${NAMES[rank] ?? rank}`;
