// A card is two characters, a rank and a suit: `TD`.

const RANKS = "A23456789TJQK";
/** @type {Record<string, string>} */
const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<number, string>} */
const NAMES = { 1: "Ace", 11: "Jack", 12: "Queen", 13: "King" };

/** A card that has been drawn, and that the server has yet to name. */
export const FACE_DOWN = "??";

/** Ace is 1, King is 13, and no card is 0. @param {Card | null | undefined} card */
export const rankOf = (card) => (card ? RANKS.indexOf(card[0]) + 1 : 0);

/** @param {number} rank @param {string} suit */
export const cardOf = (rank, suit) => RANKS[rank - 1] + suit;

/** @param {Card} card */
export const rankLabel = (card) => card[0].replace("T", "10");

/** `10♦` @param {Card} card */
export const cardLabel = (card) => rankLabel(card) + SIGNS[card[1]];

/** `Queen of hearts` @param {Card} card */
export const cardName = (card) =>
  card === FACE_DOWN ? "a face-down card" : `${NAMES[rankOf(card)] ?? rankOf(card)} of ${SUITS[card[1]]}`;

/** `an 8`, `a Jack` @param {number} rank */
export const spokenRank = (rank) => `${rank === 1 || rank === 8 ? "an" : "a"} ${NAMES[rank] ?? rank}`;
