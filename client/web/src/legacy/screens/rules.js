// The page that explains each game, how a race is decided, and the controls.

import { explanations } from "../parts/board_table.js";
import { linkButton } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { gamePicker } from "../parts/game_picker.js";
import { controlsHelp, racingList, rulesList } from "../parts/help.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

/** @param {ScreenContext} context */
export function rules(context) {
  context.title("Rules");
  const [text, controls] = [h("section", "panel"), h("section", "panel")];
  const picker = gamePicker((game) => {
    fill(text, h("h2", "", game.title), rulesList(game), h("h2", "", "Racing"), racingList(game));
    fill(controls, h("h2", "", "Controls"), controlsHelp(game));
  });
  const figures = explanations("points", "streaks", "ratings", "flagged");
  const competing = h("section", "panel", h("h2", "", "Points, streaks and ratings"), figures);
  return h(
    "div",
    "page medium",
    h("header", "heading", h("h1", "", "Rules"), linkButton("Learn by playing", "#/lessons", "primary")),
    picker,
    text,
    controls,
    competing,
  );
}
