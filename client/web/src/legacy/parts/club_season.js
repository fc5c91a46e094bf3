// A club's season: its table, and how the leaders' points grew.

import { lineChart, MOST_LINES } from "./chart.js";
import { grid, notify, playerLink, select } from "./controls.js";
import { h } from "./dom.js";
import { counted } from "./wording.js";

/** @import {Club} from "./club.js" */

const ROWS_AT_FIRST = 10;
const POINTS =
  "A tournament of three or more people gives each 10 points, and up to 100 more for the share of rivals they finished above.";

/** The leaders, with the viewer in the last line if they are further down. @param {Protocol.Season} season @param {string} [me] */
function pointsChart({ rows, tournaments }, me) {
  const charted = rows.slice(0, MOST_LINES);
  const mine = rows.find(({ player }) => player === me);
  if (mine && !charted.includes(mine)) charted[MOST_LINES - 1] = mine;
  const top = rows[0].points;
  const point = (/** @type {number} */ total, /** @type {number} */ n) =>
    `L${(100 * (n + 1)) / tournaments.length} ${100 - (100 * total) / top}`;
  return lineChart(
    charted.map(({ name }) => ({ name, bot: false })),
    charted.map(({ totals }) => `M0 100${totals.map(point).join("")}`),
    { label: "Each leader’s points after each evening", top, from: "Start", to: `Evening ${tournaments.length}` },
  );
}

/** @param {Club} club */
function seasonMenu(club) {
  const { seasons, season } = club.view;
  const numbers = Array.from({ length: seasons }, (_, n) => seasons - n);
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    club.season = Number(target.value) === seasons ? null : Number(target.value);
    club.load().catch((error) => notify(error.message));
  };
  const options = numbers.map(
    (n) => /** @type {[string, string]} */ ([String(n), n === seasons ? "This season" : `Season ${n}`]),
  );
  return seasons > 1 && select({ "aria-label": "Season", onchange }, options, String(season.number));
}

/** @param {Club} club */
export function seasonTable(club) {
  const { season } = club.view;
  const { me } = club.context;
  const day = (/** @type {string} */ at) => new Date(at).toLocaleDateString(undefined, { dateStyle: "medium" });
  const span = season.ended_at
    ? `${day(season.started_at)} to ${day(season.ended_at)}`
    : `since ${day(season.started_at)}`;
  const { shown, more } = club.shortened("season", season.rows, ({ player }, n) => n < ROWS_AT_FIRST || player === me);
  const table = grid(
    shown,
    [
      ["#", "figure tight", (row) => row.rank],
      ["Member", "wide", (row) => playerLink({ ...row, bot: false }, me)],
      ["Played", "figure", (row) => row.played],
      ["Points", "figure", (row) => row.points],
    ],
    (row) => row.player === me,
  );
  return [
    h("header", "heading", h("h2", "", `Season ${season.number} `, h("span", "muted", span)), seasonMenu(club)),
    shown.length > 0
      ? h("div", "columns", h("div", "stack snug", h("div", "sheet", table), more), pointsChart(season, me))
      : h(
          "p",
          "empty",
          season.ended_at ? "No tournament counted." : "The table fills when the first tournament finishes.",
        ),
    h(
      "p",
      "note",
      POINTS,
      season.best && ` Each member’s total is that of their best ${counted(season.best, "tournament")}.`,
    ),
  ];
}
