// Leaderboards: a day's, a week's, a month's, all time's, and the ratings.

import { button, grid, playerLink, select, tabs } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { go } from "../parts/navigation.js";
import { counted, dayName, raceTime } from "../parts/wording.js";
import { GAMES } from "../rules/games.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

const PAGE_ROWS = 20;
/** @type {[string, string][]} */
const PERIODS = [
  ["day", "Day"],
  ["week", "Week"],
  ["month", "Month"],
  ["all", "All time"],
  ["ratings", "Ratings"],
];

/** @param {Protocol.Leaderboard} page @param {string | undefined} me @param {boolean} open Whether the day's records are. */
export function boardTable({ rows, period }, me, open) {
  if (!rows.length) return h("p", "empty", "Nobody is on this board yet.");
  const daily = period === "day";
  const name = (/** @type {Protocol.Leader} */ row) => [
    playerLink(row, me),
    row.flagged && h("span", "tag", "too fast"),
  ];
  return grid(
    rows,
    [
      ["#", "figure tight", (row) => row.rank],
      ["Player", "wide", name],
      daily && ["Cards", "figure", (row) => row.score],
      daily && ["Time", "figure", (row) => raceTime(row.time_ms ?? 0)],
      !daily && ["Played", "figure roomy", (row) => row.played],
      !daily && ["Wins", "figure", (row) => row.wins],
      [period === "ratings" ? "Rating" : "Points", daily ? "figure roomy" : "figure", (row) => row.points],
      daily && open && ["", "", (row) => h("a", { href: `#/replay/${row.race}` }, "Replay")],
    ],
    (row) => row.player === me,
  );
}

/** Hear of each change to the top of today's board. @param {ScreenContext} context @param {string} game @param {(page: Protocol.Leaderboard) => void} changed */
export function followToday(context, game, changed) {
  const subscribe = () => context.link.send("subscribe", { game }, undefined, false);
  if (context.signal.aborted) return;
  subscribe();
  context.on("open", subscribe);
  context.on("leaderboard", ({ page }) => page.game === game && changed(page));
  context.atEnd(() => context.link.send("unsubscribe", { game }, undefined, false));
}

/** @param {ScreenContext} context */
export async function leaders(context) {
  context.title("Leaderboards");
  const { link, query, me } = context;
  const [period, board, day] = [query.get("period") ?? "day", query.get("board") ?? "people", query.get("day")];
  const dailies = await link.ask("dailies", day ? { day } : {});
  const games = period === "ratings" ? [...GAMES.keys()] : dailies.games.map((status) => status.game);
  const game = games.includes(context.parts[0]) ? context.parts[0] : (games[0] ?? "german");
  const open = dailies.games.some((status) => status.game === game && !status.sealed);
  const turnTo = (/** @type {Record<string, string>} */ change, other = game) =>
    go(`/leaders/${other}?${new URLSearchParams({ period, board, ...(day && { day }), ...change })}`, {
      replace: true,
    });

  const sheet = h("section", "panel");
  /** @type {object} */
  let position = {};
  const load = async (/** @type {object} */ where) => {
    const page = await link.ask("leaderboard", { game, period, board, day: dailies.day, limit: PAGE_ROWS, ...where });
    position = where;
    const span = { day: dayName(page.day), all: "All time", ratings: "Quick matches" }[period] ?? page.span;
    const turn = (/** @type {string} */ label, /** @type {string | null} */ cursor) =>
      button(label, () => load({ cursor }), "small", { disabled: !cursor });
    fill(
      sheet,
      h("h2", "", span, " ", h("span", "muted", counted(page.total, "player"))),
      boardTable(page, me, open),
      page.unranked && h("p", "muted", `${page.unranked}.`),
      page.total > PAGE_ROWS &&
        h(
          "div",
          "actions",
          button("Top", () => load({}), "small"),
          page.mine && button("Around me", () => load({ around: me }), "small"),
          turn("Higher", page.previous),
          turn("Lower", page.next),
        ),
    );
  };
  await load({});
  if (period === "day" && dailies.day === dailies.today && games.length)
    followToday(context, game, () => load(position).catch(() => {}));

  const titles = games.map((name) => /** @type {[string, string]} */ ([name, GAMES.get(name)?.title ?? name]));
  const onchange = (/** @type {{target: HTMLSelectElement}} */ event) => turnTo({}, event.target.value);
  const leagues = tabs(
    "League",
    [
      ["people", "People"],
      ["bots", "Bots"],
    ],
    board,
    (value) => turnTo({ board: value }),
  );
  const periods = tabs("Period", PERIODS, period, (value) => turnTo({ period: value }));
  return h(
    "div",
    "page medium",
    h("h1", "", "Leaderboards"),
    h("div", "filters", select({ "aria-label": "Game", onchange }, titles, game), leagues, periods),
    sheet,
  );
}
