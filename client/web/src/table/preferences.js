// How this browser likes to play.

import { h } from "../legacy/parts/dom.js";
import { preferred, remember } from "../net";

const CHOICES = {
  oneTap: { label: "One tap moves a card that has one good move", usual: true },
  autoHome: { label: "Send safe cards to the foundations", usual: true },
  fourColours: { label: "A colour for each suit", usual: false },
  sounds: { label: "A sound when a race of yours begins", usual: true },
};

export { preferred };

/** @param {keyof typeof CHOICES} choice */
export function preferenceSwitch(choice) {
  const box = h("input", { type: "checkbox", checked: preferred(choice) });
  box.onchange = () => {
    remember(choice, String(box.checked));
  };
  return h("label", "switch", box, CHOICES[choice].label);
}

/** A switch for each choice that matters in this game, or in any. @param {Game} [game] */
export function preferenceSwitches(game) {
  const all = /** @type {(keyof typeof CHOICES)[]} */ (Object.keys(CHOICES));
  const offered = all.filter((choice) => choice !== "autoHome" || !game || game.foundations);
  return offered.map(preferenceSwitch);
}
