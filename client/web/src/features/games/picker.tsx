// Choosing a game: its family first, then the variant. The choice is remembered.

import { signal } from "@preact/signals";
import { recall, remember } from "../../net";
import { GAMES, gameNamed } from "../../rules";
import { Select, Tabs } from "../../ui";

const familyOf = (name: string) => name.split("-")[0];

/** What this tab's picker shows. Another tab may since have stored another game. */
const picked = signal(recall("game"));

export const chosenGame = () => GAMES.get(picked.value ?? "") ?? gameNamed("german");

function chooseGame(name: string) {
  picked.value = name;
  remember("game", name);
}

export function GamePicker() {
  const { name, summary } = chosenGame();
  const games = [...GAMES.values()].map((game) => [game.name, game.title] as const);
  const families = games.filter(([each]) => each === familyOf(each));
  const variants = games
    .filter(([each]) => familyOf(each) === familyOf(name))
    .map(([each, title], n) => [each, n ? title : "Classic"] as const);
  return (
    <div class="picker">
      <Tabs label="Game" options={families} chosen={familyOf(name)} choose={chooseGame} />
      <Select label="Variant" options={variants} chosen={name} choose={chooseGame} />
      <p class="muted">{summary}.</p>
    </div>
  );
}
