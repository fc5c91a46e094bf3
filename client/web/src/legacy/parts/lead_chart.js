// How the leaders' scores have grown in a race that is being watched.

import { lineChart, MOST_LINES } from "./chart.js";
import { h, redraw } from "./dom.js";
import { clock } from "./wording.js";

/** @import {Race} from "../../net/race" */

export function leadChart() {
  const element = h("div", "lead-chart");
  /** A player keeps their colour for as long as they are among the leaders. @type {string[]} */
  let order = [];
  /** @param {Race[]} races The heats of one deal. @param {Standing[]} rows Best first. */
  const draw = (races, rows) => {
    const curves = new Map(races.flatMap((race) => [...race.curves]));
    const leaders = rows.filter(({ player }) => curves.has(player)).slice(0, MOST_LINES);
    const ids = leaders.map(({ player }) => player);
    const fresh = ids.filter((id) => !order.includes(id));
    order = [...order.flatMap((id) => (ids.includes(id) ? id : fresh.splice(0, 1))), ...fresh];
    const lines = order.map((id) => curves.get(id) ?? []);
    const times = [...lines.flat().map(([ms]) => ms), ...races.map((race) => (race.over ? 0 : race.ownTime))];
    const seconds = Math.max(1, Math.ceil(Math.max(...times) / 1000));
    const players = order.flatMap((id) => leaders.find(({ player }) => player === id) ?? []);
    // A page that came after the end saw only the last scores.
    const empty = !lines.length || (races.every((race) => race.over) && lines.every((line) => line.length < 2));
    redraw(element, [players.map(({ name }) => name), lines, seconds, empty], () => {
      if (empty) return null;
      const top = Math.max(1, leaders[0].score);
      const [x, y] = [
        (/** @type {number} */ ms) => ms / seconds / 10,
        (/** @type {number} */ n) => 100 - (100 * n) / top,
      ];
      const paths = lines.map(
        (line) => `${line.map(([ms, n], i) => (i ? `H${x(ms)}V${y(n)}` : `M${x(ms)} ${y(n)}`)).join("")}H100`,
      );
      return lineChart(players, paths, {
        label: "The leaders’ cards over time",
        top,
        from: "0:00",
        to: clock(seconds),
      });
    });
  };
  return { element, draw };
}
