// The page that explains each game, how a race is decided, and the controls.

import { LinkButton, useTitle } from "../../ui";
import { ControlsHelp, chosenGame, Explanations, GamePicker, RulesList } from "../games";

export function RulesScreen() {
  useTitle("Rules");
  const game = chosenGame();
  return (
    <div class="page medium">
      <header class="heading">
        <h1>Rules</h1>
        <LinkButton href="#/lessons" kind="primary">
          Learn by playing
        </LinkButton>
      </header>
      <GamePicker />
      <section class="panel">
        <h2>{game.title}</h2>
        <RulesList items={game.rules} />
        <h2>Racing</h2>
        <RulesList items={game.racing} />
      </section>
      <section class="panel">
        <h2>Controls</h2>
        <ControlsHelp game={game} />
      </section>
      <section class="panel">
        <h2>Points, streaks and ratings</h2>
        <Explanations topics={["points", "streaks", "ratings", "flagged"]} />
      </section>
    </div>
  );
}
