// Every player of a replay, with the score and time that they had at the moment shown.

import { playerName } from "./controls.js";
import { h, redraw } from "./dom.js";
import { ending, nameOf, raceTime } from "./wording.js";

/** @import {ReplayRow} from "../../rules/playback" */

/** @param {ReplayRow} row @param {number} goal @param {boolean} mine */
function line(row, goal, mine) {
  const fill = h("span", "fill");
  fill.style.width = `${(100 * row.score) / goal}%`;
  const progress = { "aria-label": nameOf(row), "aria-valuenow": row.score, "aria-valuemax": goal };
  const figures = [row.voided && "voided", row.status !== "playing" && ending(row), !row.unplayed && String(row.score)];
  return h(
    "li",
    `bar ${mine ? "mine" : ""} ${row.status}`,
    h("span", "rank", row.voided ? "–" : row.rank),
    h("span", "name", playerName(row, mine)),
    h("span", "score", figures.filter(Boolean).join(" · ")),
    h("span", "time", !row.unplayed && raceTime(row.time_ms)),
    h("span", { class: "track", role: "progressbar", ...progress }, fill),
  );
}

/** @param {Game} game @param {string} [me] */
export function replayStandings(game, me) {
  const element = h("ol", { class: "bars timed", "aria-label": "Standings" });
  /** @param {ReplayRow[]} rows Best first. */
  const show = (rows) =>
    redraw(
      element,
      rows.map(({ player, rank, score, status }) => [player, rank, score, status]),
      () => rows.map((row) => line(row, game.goal, row.player === me)),
    );
  return { element, show };
}
