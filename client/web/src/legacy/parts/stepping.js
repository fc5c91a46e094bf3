// Going through a line of moves, by button or by key.

import { button } from "./controls.js";

/** @import {ScreenContext} from "./screen_context.js" */

/** @param {1 | -1} way @param {(moves: number) => void} step */
export const stepButton = (way, step) =>
  button(way < 0 ? "‹" : "›", () => step(way), "", { "aria-label": way < 0 ? "One move back" : "One move on" });

/** @param {ScreenContext} context @param {(moves: number) => void} step @param {() => void} [playOrPause] */
export function stepKeys({ signal }, step, playOrPause) {
  const press = (/** @type {KeyboardEvent} */ event) => {
    const within = (/** @type {string} */ selector) =>
      event.target instanceof Element && event.target.closest(selector);
    if (within("select, dialog") || event.altKey || event.ctrlKey || event.metaKey) return;
    const moves = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (moves) step(moves);
    else if (event.key !== " " || !playOrPause || within("button, a")) return;
    else if (!event.repeat) playOrPause();
    event.preventDefault();
  };
  document.addEventListener("keydown", press, { signal });
}
