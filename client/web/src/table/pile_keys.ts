/** The keys of piles 1 to 12, as the top row of an English keyboard has them. */
export const PILE_KEYS = "1234567890-=";
