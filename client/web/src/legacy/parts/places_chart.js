// How the leaders' places changed from each deal of a tournament to the next.

import { playerName } from "./controls.js";
import { h, svg } from "./dom.js";
import { ordinal } from "./wording.js";

const MOST_LINES = 8;

/** The leaders, and then the viewer if they are further down. @param {Protocol.TournamentView} view */
function chartedRows({ rows, mine }) {
  const leaders = rows.filter(({ rank }) => rank).slice(0, MOST_LINES);
  return mine?.rank && !leaders.some(({ player }) => player === mine.player) ? [...leaders, mine] : leaders;
}

/** It is null unless at least two players and two deals give it something to show. @param {Protocol.TournamentView} view */
export function placesChart(view) {
  const rows = chartedRows(view);
  const deals = view.deals.filter((_, index) => rows.some((row) => row.results[index] && row.places[index]));
  if (rows.length < 2 || deals.length < 2) return null;
  const placesOf = (/** @type {Protocol.Entrant} */ row) => deals.map(({ number }) => row.places[number - 1]);
  // Every place below those of the leaders shares the lowest level.
  const lowest = Math.max(...rows.flatMap(placesOf).map((place) => place ?? 0));
  const levels = Math.max(rows.length, Math.min(lowest, MOST_LINES + 1));
  const colour = (/** @type {number} */ n) => `colour-${n} ${rows[n].player === view.mine?.player ? "mine" : ""}`;

  const lines = rows.map((row, n) => {
    // Each line ends beside its name, even where two players share the final place.
    const places = [...placesOf(row).slice(0, -1), n + 1];
    const points = places.flatMap((place, x) => (place ? [`${x + 0.5} ${Math.min(place, levels) - 0.5}`] : []));
    const dots = points.map((point) => `M${point}h0`).join("");
    const path = `M${points.join("L")}H${deals.length}`;
    return svg("g", colour(n), svg("path", { d: path }), svg("path", { class: "dots", d: dots }));
  });
  const scale = Array.from({ length: levels }, (_, n) => (n + 1 === levels && lowest > levels ? `${levels}+` : n + 1));
  const inWords = (/** @type {Protocol.Entrant} */ row) =>
    placesOf(row).map((place) => (place ? `, ${ordinal(place)}` : ", no place"));
  const picture = { viewBox: `0 0 ${deals.length} ${levels}`, preserveAspectRatio: "none", "aria-hidden": true };
  const labels = (/** @type {string} */ kind, /** @type {(string | number)[]} */ texts) =>
    h(
      "div",
      { class: kind, "aria-hidden": true },
      texts.map((text) => h("span", "", text)),
    );
  // Twenty numbers do not fit across a phone, so a long tournament has every other one.
  const numbers = deals.map(({ number }) => (deals.length > 10 && number % 2 ? "" : number));
  const names = rows.map((row, n) => h("li", colour(n), playerName(row), h("span", "unseen", inWords(row))));
  return h(
    "section",
    "panel",
    h("h2", "", `Places after each ${view.format === "anytime" ? "deal" : "round"}`),
    h(
      "figure",
      "places",
      labels("levels", scale),
      h("div", "plot", svg("svg", picture, lines.reverse())),
      h("ol", "", names),
      labels("deals", numbers),
    ),
  );
}
