// A racer's own time and lag, in a game where waiting for drawn cards does not count.

import { h, setText } from "../parts/dom.js";
import { clock } from "../parts/wording.js";

/** @import {Race} from "../../net/race" */

// The server gives back at most this much of the wait for a card.
const MOST_CREDIT_MS = 300;
const EXPLANATION = "Your clock stands still while you wait for a drawn card. The time limit does not.";

/** @param {Race} race */
export function ownClock(race) {
  const [time, lag] = [h("span"), h("span", "lag")];
  const element = h("p", { class: "own-clock muted", title: EXPLANATION }, time, lag);
  const draw = () => {
    element.hidden = !(race.game.stock && race.playing);
    setText(time, `Your time ${clock(race.ownTime / 1000)}`);
    setText(lag, race.lagMs ? `Lag ${race.lagMs} ms` : "No lag");
    lag.classList.toggle("high", race.lagMs > MOST_CREDIT_MS);
  };
  return { element, draw };
}
