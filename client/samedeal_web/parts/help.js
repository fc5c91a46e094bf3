// The rules and the controls, for the Rules page and for the help in a race.
// The text of the rules comes from the server.

import { h } from "./dom.js";

const KEYS = [
  ["1–9 0 - =", "Pick up from piles 1 to 12, then put down. The same key twice takes the likeliest move"],
  ["D W", "Draw, and pick up from the waste"],
  ["F", "Send the card to a foundation"],
  ["U Esc", "Undo, and put the card back"],
  ["Arrows Enter", "Walk the piles, and choose one"],
];

/** @param {string[]} items */
const list = (items) =>
  h(
    "ul",
    "prose",
    items.map((item) => h("li", "", item)),
  );

/** @param {Game} game */
export const rulesList = (game) => list(game.rules);

/** @param {Game} game */
export const racingList = (game) => list(game.racing);

export const controlsHelp = () => [
  h("p", "", "Drag a card, or tap it and then its place. With the keyboard:"),
  h(
    "dl",
    "keys-help",
    KEYS.map(([keys, use]) => [
      h(
        "dt",
        "",
        keys.split(" ").map((key) => h("kbd", "", key)),
      ),
      h("dd", "", use),
    ]),
  ),
];
