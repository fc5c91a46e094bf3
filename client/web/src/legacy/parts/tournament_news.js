// The home page's tournaments: the player's own that are going on or have just finished, and a few public ones.

import { noteResultSeen, resultSeen } from "../../net/tournament_memory";
import { button, linkButton } from "./controls.js";
import { h, redraw } from "./dom.js";
import { isOwn, keepListing, lineOf, tournamentLine, tournamentLines } from "./tournament_list.js";

/** @import {ScreenContext} from "./screen_context.js" */
/** @typedef {Protocol.TournamentSummary} Summary */

const MOST_OWN = 5;
const MOST_PUBLIC = 3;

/** A deal to play comes first, then a new result, and then whatever waits for somebody else. @param {Summary} summary */
const urgency = ({ to_play, phase }) => (to_play ? 2 : Number(phase === "finished"));

/** @param {Summary} summary */
const isNews = (summary) =>
  summary.phase === "finished"
    ? isOwn(summary) && !resultSeen(summary.tournament)
    : summary.official || summary.status === "entered" || summary.status === "disqualified";

/** Resolves to two elements that keep themselves current. The first is empty if there is no news. @param {ScreenContext} context */
export async function tournamentNews(context) {
  const own = h("section", { class: "panel", "aria-label": "Your tournaments" });
  const list = h("div");
  const show = (/** @type {Summary[]} */ all) => {
    const news = all.filter(isNews).sort((a, b) => urgency(b) - urgency(a));
    const line = (/** @type {Summary} */ summary) => {
      const dismiss = () => {
        noteResultSeen(summary.tournament);
        show(all);
      };
      const label = { "aria-label": `Dismiss ${summary.name}`, "data-key": `dismiss ${summary.tournament}` };
      const extra = summary.phase === "finished" && button("✕", dismiss, "quiet small", label);
      return tournamentLine(lineOf(summary), urgency(summary) > 0, extra);
    };
    const contents = () => [
      h("h2", "", news.some(urgency) ? "Waiting for you" : "Your tournaments"),
      h("ul", "lines", news.slice(0, MOST_OWN).map(line)),
      news.length > MOST_OWN && h("a", { href: "#/tournaments" }, `${news.length - MOST_OWN} more`),
    ];
    redraw(own, news.map(lineOf), () => news.length > 0 && contents());
    const others = all.filter((summary) => summary.phase !== "finished" && !isNews(summary));
    const lines = others.slice(0, MOST_PUBLIC).map(lineOf);
    redraw(list, lines, () => tournamentLines(lines, "Hold a club night, a week-long open or a knockout."));
  };
  // The rest of the lobby works without this list.
  await keepListing(context, show).catch(() => {});
  const links = [
    linkButton("See all", "#/tournaments", "small"),
    linkButton("New tournament", "#/new-tournament", "small"),
  ];
  const heading = h("header", "heading", h("h2", "", "Tournaments"), h("div", "actions", links));
  return { own, others: h("section", "panel", heading, list) };
}
