// What a profile shows of a player's progress: charts, and their record against each rival.

import { lineChart } from "./chart.js";
import { grid, playerLink } from "./controls.js";
import { h, svg } from "./dom.js";
import { dayName } from "./wording.js";

/**
 * @param {string} title @param {{day: string, value: number}[]} points Oldest first.
 * @param {number} bottom @param {number} top
 */
function trend(title, points, bottom, top) {
  const spots = points.map(
    ({ value }, n) => `${(100 * (n + 0.5)) / points.length} ${(100 * (top - value)) / (top - bottom)}`,
  );
  const [from, to] = [points[0], points[points.length - 1]].map(({ day }) => day);
  const label = `${title}: ${points.map(({ value }) => value).join(", ")}`;
  const dots = svg("path", { class: "series series-0 dots", d: spots.map((spot) => `M${spot}h0`).join("") });
  const chart = lineChart([], [`M${spots.join("L")}`], { label, top, bottom, from, to: to === from ? "" : to }, dots);
  return h("div", "stack snug trend", h("h3", "", title), chart);
}

/** @param {Game} game @param {Protocol.GameProfile} profile */
export function progressCharts(game, { ratings, dailies }) {
  const rated = ratings.map(({ at, rating }) => ({
    day: new Date(at).toLocaleDateString(undefined, { dateStyle: "medium" }),
    value: rating,
  }));
  const scores = dailies.map(({ day, score }) => ({ day: dayName(day), value: score }));
  const hundreds = ratings.map(({ rating }) => Math.floor(rating / 100));
  return [
    rated.length > 0 &&
      trend("Rating after each match", rated, Math.min(...hundreds) * 100, Math.max(...hundreds) * 100 + 100),
    scores.length > 0 && trend("Cards in each daily", scores, 0, game.goal),
  ];
}

/** @param {Protocol.Rival[]} rivals @param {string} [me] */
export function rivalsPanel(rivals, me) {
  const table = grid(rivals, [
    ["Against", "wide", (rival) => playerLink(rival, me)],
    ["Won", "figure", (rival) => rival.wins],
    ["Lost", "figure", (rival) => rival.losses],
    rivals.some((rival) => rival.ties) && ["Tied", "figure", (rival) => rival.ties],
  ]);
  return rivals.length > 0 && h("section", "panel", h("h2", "", "Rivals"), h("div", "sheet", table));
}
