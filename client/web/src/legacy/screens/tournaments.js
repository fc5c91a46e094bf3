// The player's own tournaments, and the public ones that are coming or running.

import { challengeFriend } from "../parts/challenge.js";
import { button, linkButton } from "../parts/controls.js";
import { h, redraw } from "../parts/dom.js";
import { chosenGame } from "../parts/game_picker.js";
import { isOwn, keepListing, lineOf, tournamentLines } from "../parts/tournament_list.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

const PITCH = "Many deals, one table. Everybody plays the same cards, together or whenever they like.";

/** @param {ScreenContext} context */
export async function tournaments(context) {
  context.title("Tournaments");
  const [own, open, finished] = [h("section", "panel"), h("section", "panel"), h("section", "panel")];
  /** @param {HTMLElement} panel @param {string} title @param {Protocol.TournamentSummary[]} some @param {string} [none] Without it, an empty list is hidden. */
  const draw = (panel, title, some, none = "") => {
    const lines = some.map(lineOf);
    redraw(panel, lines, () => Boolean(lines.length || none) && [h("h2", "", title), tournamentLines(lines, none)]);
  };
  await keepListing(context, (all) => {
    const going = all.filter(({ phase }) => phase !== "finished");
    const others = going.filter((summary) => !isOwn(summary));
    const over = all.filter(({ phase }) => phase === "finished");
    draw(own, "Yours", going.filter(isOwn));
    draw(open, "Open to everybody", others, "Nobody else has a public tournament coming. Yours could be the next.");
    draw(finished, "Earlier", over);
  });
  const ways = [
    button("Challenge a friend", () => challengeFriend(context.session, chosenGame()), "small"),
    linkButton("New tournament", "#/new-tournament", "primary small"),
  ];
  const heading = h("header", "heading", h("h1", "", "Tournaments"), h("div", "actions", ways));
  return h("div", "page medium", heading, h("p", "muted", PITCH), own, open, finished);
}
