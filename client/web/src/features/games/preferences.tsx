// The switches for how this browser likes to play.

import { type Preference, prefer, preferred } from "../../net";
import { Tick } from "../../ui";

const LABELS: Record<Preference, string> = {
  oneTap: "One tap moves a card that has one good move",
  autoHome: "Send safe cards to the foundations",
  fourColours: "A colour for each suit",
  sounds: "A sound when a race of yours begins",
};

export const PreferenceSwitch = ({ choice }: { choice: Preference }) => (
  <Tick checked={preferred(choice)} onChange={(event) => prefer(choice, event.currentTarget.checked)}>
    {LABELS[choice]}
  </Tick>
);

/** A switch for each choice that matters in this game, or in any. */
export function PreferenceSwitches({ game }: { game?: Game }) {
  const offered = (Object.keys(LABELS) as Preference[]).filter(
    (choice) => choice !== "autoHome" || !game || game.foundations,
  );
  return (
    <div class="stack snug">
      {offered.map((choice) => (
        <PreferenceSwitch key={choice} choice={choice} />
      ))}
    </div>
  );
}
