// Puts a room's chat in whichever scene is shown.

import { chatPanel } from "../parts/chat.js";

/** @import {Room} from "../../net/room" */

/** One chat goes from scene to scene, with whatever is being typed in it. @param {Room} place @param {AbortSignal} signal */
export function roomChat(place, signal) {
  const { element, draw } = chatPanel(place);
  const box = () => element.querySelector("input");
  // During a race, a small screen's space belongs to the cards.
  const small = matchMedia("(max-width: 760px), (max-height: 480px)");
  const fold = () => {
    element.open = document.activeElement === box() || !(small.matches && place.running && !place.race?.over);
  };
  small.addEventListener("change", fold, { signal });
  return {
    /** @param {HTMLElement} stage @param {{element: HTMLElement}} scene */
    show(stage, scene) {
      const typing = document.activeElement === box();
      stage.replaceChildren(scene.element);
      (scene.element.querySelector(".side") ?? scene.element).append(element);
      // A racer's keys belong to the game from the countdown on.
      if (typing && !place.session.racing.includes(place)) box().focus({ preventScroll: true });
      fold();
    },
    draw() {
      const { state, watching, chat, gone } = place;
      const alone = state.starts_itself && state.seats === 1 && !watching;
      element.hidden = Boolean(alone || gone) && !chat.lines.length;
      draw();
    },
  };
}
