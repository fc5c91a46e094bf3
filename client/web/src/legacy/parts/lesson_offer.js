// Offers a newcomer the lessons, so that they do not meet the rules with a clock running.

import * as account from "../../features/account";
import { isNewcomer, noteOffered } from "../../net/lesson_progress";
import { button, linkButton } from "./controls.js";
import { h } from "./dom.js";

const PITCH = "A race has a clock, and a lesson has none. Each teaches one idea in a few moves, and needs no name.";

export const wayBack = () => account.wayBack() && linkButton("Back to where you were", account.wayBack());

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
      button("Take a lesson first", account.takeLessons, skippable ? "primary" : ""),
      skippable && button("Skip", skip, "quiet"),
    ),
  );
  return element;
}
