// The rules and the controls, for the Rules page and for the dialogs in a lobby and a race.
// The text of the rules comes from the server.

import { hasStock } from "../../rules/games";
import { button, dialog } from "./controls.js";
import { h } from "./dom.js";

/** @import {Child} from "./dom.js" */

/** The keys of piles 1 to 12, as the top row of an English keyboard has them. */
export const PILE_KEYS = "1234567890-=";

/** Only the keys that do something in this game, each with its use. @param {Game} game */
function keysOf(game) {
  const piles = [`1–${Math.min(game.piles, 9)}`, ...PILE_KEYS.slice(9, game.piles)].join(" ");
  return [
    [piles, `Pick up from piles 1 to ${game.piles}, then put down. The same key twice takes the likeliest move`],
    ...(hasStock(game) ? [["D W", "Draw, and pick up from the waste"]] : []),
    ...(game.foundations ? [["F", "Send the card to a foundation"]] : []),
    ["U Esc", "Undo, and put the card back"],
    ["H", "Ask for a hint, in a practice game"],
    ["Arrows Enter", "Walk the piles, and choose one"],
  ];
}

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

/** @param {Game} game */
export const controlsHelp = (game) => [
  h("p", "", "Drag a card, or tap it and then its place. With the keyboard:"),
  h(
    "dl",
    "keys-help",
    keysOf(game).map(([keys, use]) => [
      h(
        "dt",
        "",
        keys.split(" ").map((key) => h("kbd", "", key)),
      ),
      h("dd", "", use),
    ]),
  ),
];

/** One game's rules and controls, over whatever is on the screen. Resolves when it closes. @param {Game} game @param {Child[]} more */
export const rulesDialog = (game, ...more) =>
  dialog(game.title, (close) => [
    rulesList(game),
    controlsHelp(game),
    more,
    h("div", "actions", button("Close", close, "primary")),
  ]);
