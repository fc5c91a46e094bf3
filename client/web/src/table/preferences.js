// How this browser likes to play.

import { recall, remember } from "../net/storage.js";
import { h } from "../parts/dom.js";

const CHOICES = {
  oneTap: { label: "One tap moves a card that has one good move", usual: true },
  autoHome: { label: "Send safe cards to the foundations", usual: true },
  fourColours: { label: "A colour for each suit", usual: false },
  sounds: { label: "A sound when a race of yours begins", usual: true },
};

/** @param {keyof typeof CHOICES} choice */
export const preferred = (choice) => (recall(choice) ?? String(CHOICES[choice].usual)) === "true";

export function applyPreferences() {
  document.body.classList.toggle("four-colours", preferred("fourColours"));
}

/** @param {keyof typeof CHOICES} choice */
export function preferenceSwitch(choice) {
  const box = h("input", { type: "checkbox", checked: preferred(choice) });
  box.onchange = () => {
    remember(choice, String(box.checked));
    applyPreferences();
  };
  return h("label", "switch", box, CHOICES[choice].label);
}

/** A switch for each choice that matters in this game, or in any. @param {Game} [game] */
export function preferenceSwitches(game) {
  const all = /** @type {(keyof typeof CHOICES)[]} */ (Object.keys(CHOICES));
  const offered = all.filter((choice) => choice !== "autoHome" || !game || game.foundations);
  return offered.map(preferenceSwitch);
}
