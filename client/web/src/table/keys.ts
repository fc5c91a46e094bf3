// Which of the game's keys was pressed, whatever the keyboard's layout.

/** The keys of piles 1 to 12, as the top row of an English keyboard has them. */
export const PILE_KEYS = "1234567890-=";

const TOP_ROW = [..."1234567890"].map((digit) => `Digit${digit}`).concat("Minus", "Equal");

/** The key as an English keyboard would name it, in lower case: `4`, `d`, `escape`. */
export function keyOf({ key, code = "", shiftKey }: KeyboardEvent) {
  // The top row goes by position, because a French one types & é " ' ( - where the digits are.
  const position = TOP_ROW.indexOf(code);
  if (position >= 0 && !(shiftKey && PILE_KEYS.includes(key))) return PILE_KEYS[position];
  // A Latin letter means itself wherever it lies. In other scripts, the key's position decides.
  if (/^Key[A-Z]$/.test(code) && !/^\p{Script=Latin}/u.test(key)) return code.slice("Key".length).toLowerCase();
  return key.toLowerCase();
}
