// Offers a newcomer the lessons, so that they do not meet the rules with a clock running.

import { isNewcomer, noteOffered } from "../net/lesson_progress.js";
import { button, dialog, linkButton } from "./controls.js";
import { h } from "./dom.js";
import { go } from "./navigation.js";

const PITCH = "A race has a clock, and a lesson has none. Each teaches one idea in a few moves, and needs no name.";

/** The address of the room, tournament or daily that the player left for the lessons. @type {string | null} */
let interrupted = null;

function takeLessons() {
  interrupted = /^#\/(r|watch|t|c|daily|replay)\b/.test(location.hash) ? location.hash : null;
  go("/lessons");
}

export const wayBack = () => interrupted && linkButton("Back to where you were", interrupted);

/** It is null for anybody but a newcomer. @param {boolean} skippable */
export function lessonOffer(skippable = false) {
  if (!isNewcomer()) return null;
  const skip = () => {
    noteOffered();
    element.remove();
  };
  const element = h(
    "section",
    "panel reminder",
    h("p", "", h("strong", "", "New to these games?"), ` ${PITCH}`),
    h(
      "div",
      "actions",
      button("Take a lesson first", takeLessons, skippable ? "primary" : ""),
      skippable && button("Skip", skip, "quiet"),
    ),
  );
  return element;
}

/** Resolves to whether the player wants to go on. Only a newcomer is asked. */
export async function pastOffer() {
  if (!isNewcomer()) return true;
  const answer = await dialog("New to these games?", (close) => [
    h("p", "muted", PITCH),
    h(
      "div",
      "actions",
      button("Skip", () => close("skip")),
      button("Take a lesson first", takeLessons, "primary"),
    ),
  ]);
  if (answer === "skip") noteOffered();
  return answer === "skip";
}
