// Choosing a game: its family first, then the variant. The choice is remembered.

import { chooseGame, chosenGame } from "../../features/games";
import { GAMES, gameNamed } from "../../rules/games";
import { select, tabs } from "./controls.js";
import { fill, h } from "./dom.js";

const familyOf = (/** @type {string} */ name) => name.split("-")[0];

export { chosenGame };

/** @param {(game: Game) => void} changed Also called at once. */
export function gamePicker(changed = () => {}) {
  const element = h("div", "picker");
  const choose = (/** @type {string} */ name) => {
    chooseGame(name);
    const games = [...GAMES.values()];
    const options = (/** @type {Game[]} */ some) =>
      some.map((game) => /** @type {[string, string]} */ ([game.name, game.title]));
    const variants = options(games.filter((game) => familyOf(game.name) === familyOf(name)));
    variants[0][1] = "Classic";
    const onchange = (/** @type {{target: HTMLSelectElement}} */ event) => choose(event.target.value);
    fill(
      element,
      tabs("Game", options(games.filter((game) => game.name === familyOf(game.name))), familyOf(name), choose),
      select({ "aria-label": "Variant", onchange }, variants, name),
      h("p", "muted", `${gameNamed(name).summary}.`),
    );
    changed(gameNamed(name));
  };
  choose(chosenGame().name);
  return element;
}
