// How to play. The rules are the server's own words.

import { fill, h } from "../parts/dom.js";
import { gamePicker } from "../parts/game_picker.js";

/** @import {Visit} from "../parts/screen_context.js" */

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

/** @param {Visit} visit */
export function rules(visit) {
  visit.title("Rules");
  const text = h("section", "panel");
  const picker = gamePicker((game) =>
    fill(text, h("h2", "", game.title), rulesList(game), h("h2", "", "Racing"), list(game.racing)),
  );
  return h(
    "div",
    "page medium",
    h("h1", "", "Rules"),
    picker,
    text,
    h("section", "panel", h("h2", "", "Controls"), controlsHelp()),
  );
}
