// Leaderboards: a day's, a week's, a month's, all time's, and the ratings. The address holds every
// choice, down to the page, so that Back and a shared link show the same rows.

import { boardTable, explanations } from "../parts/board_table.js";
import { calendar, spanName } from "../parts/calendar.js";
import { button, select, tabs } from "../parts/controls.js";
import { h, redraw } from "../parts/dom.js";
import { go } from "../parts/navigation.js";
import { counted } from "../parts/wording.js";
import { GAMES } from "../rules/games.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */
/** @typedef {Awaited<ReturnType<typeof load>>} Facts */

const PAGE_ROWS = 20;
/** @type {[string, string][]} */
const PERIODS = [
  ["day", "Day"],
  ["week", "Week"],
  ["month", "Month"],
  ["all", "All time"],
  ["ratings", "Ratings"],
];
/** @type {[string, string][]} */
const LEAGUES = [
  ["people", "People"],
  ["bots", "Bots"],
];

/** Unless the address says otherwise, this is the board and the page that hold the player's own row. @param {ScreenContext} context */
async function load({ session, link, query, parts, me }) {
  const [period, cursor] = [query.get("period") ?? "day", query.get("page")];
  const dailies = await session.dailies(query.get("day"));
  const games = period === "ratings" ? [...GAMES.keys()] : dailies.games.map((status) => status.game);
  const game = games.includes(parts[0]) ? parts[0] : (games[0] ?? "german");
  const status = dailies.games.find((each) => each.game === game);
  const flagged = period === "day" && Boolean(status?.mine?.flagged);
  const board = query.get("board") ?? (flagged || session.player?.bot ? "bots" : "people");
  const ask = (where = {}) =>
    link.ask("leaderboard", { game, period, board, day: dailies.day, limit: PAGE_ROWS, ...where });
  let page = await ask(cursor && cursor !== "top" ? { cursor } : {});
  if (!cursor && page.mine && !page.rows.some((row) => row.player === me)) page = await ask({ around: me });
  return { dailies, games, page, flagged, open: status?.sealed === false };
}

/**
 * Go to the address with these choices changed. A null drops a choice, and any change drops the page.
 * @param {ScreenContext} context @param {string} game @param {Record<string, string | null>} change
 */
function turnTo({ query }, game, change, how = { replace: true }) {
  const choices = Object.entries({ ...Object.fromEntries(query), page: null, ...change });
  const kept = choices.flatMap(([name, value]) => (value ? [[name, value]] : []));
  go(`/leaders/${game}?${new URLSearchParams(kept)}`, how);
}

/** @param {ScreenContext} context @param {Facts} facts */
function filters(context, { games, page: { game, board, period } }) {
  const titles = games.map((name) => /** @type {[string, string]} */ ([name, GAMES.get(name)?.title ?? name]));
  const onchange = (/** @type {{target: HTMLSelectElement}} */ event) => turnTo(context, event.target.value, {});
  return [
    select({ "aria-label": "Game", onchange }, titles, game),
    tabs("League", LEAGUES, board, (value) => turnTo(context, game, { board: value })),
    tabs("Period", PERIODS, period, (value) => turnTo(context, game, { period: value })),
  ];
}

/** @param {ScreenContext} context @param {Facts} facts */
function heading(context, { dailies, page: { game, period, day, total } }) {
  const title = (/** @type {string} */ span) => h("h2", "", span, " ", h("span", "muted", counted(total, "player")));
  if (period === "all" || period === "ratings") return title(period === "all" ? "All time" : "Quick matches");
  return [
    title(spanName(day, period)),
    calendar(dailies, period, (to, how) => turnTo(context, game, { day: to === dailies.today ? null : to }, how)),
  ];
}

/** @param {ScreenContext} context @param {Protocol.Leaderboard} page */
function pager(context, { game, day, board, mine, previous, next }) {
  // A cursor belongs to one board, which must stay the same after midnight or a change of player.
  const turn = (/** @type {string} */ label, /** @type {string | null} */ page, disabled = !page) =>
    button(label, () => turnTo(context, game, { day, board, page }, { replace: false }), "small", { disabled });
  return h(
    "div",
    "actions pager",
    turn("Top", "top", !previous),
    mine && turn("Around me", null, false),
    turn("Higher", previous),
    turn("Lower", next),
  );
}

/** @param {ScreenContext} context @param {Facts} facts */
function rows(context, { page, open, flagged }) {
  const absence = flagged ? "Your result is flagged, so it is on the bots’ board" : page.unranked;
  return [
    boardTable(page, context.session, open),
    page.unranked && h("p", "muted", `${absence}.`),
    (page.previous || page.next) && pager(context, page),
    explanations(
      page.period === "ratings" ? "ratings" : "points",
      (flagged || page.rows.some((row) => row.flagged)) && "flagged",
    ),
  ];
}

/** @param {ScreenContext} context */
export async function leaders(context) {
  context.title("Leaderboards");
  if (!context.query.has("page")) context.landing = "tr.mine";
  const [choices, header, sheet] = [h("div", "filters"), h("header", "heading"), h("div", "stack snug")];
  await context.keepCurrent({
    load: () => load(context),
    show(facts) {
      const { dailies, page, open, flagged } = facts;
      redraw(choices, page.board, () => filters(context, facts));
      redraw(header, [page.day, page.total, dailies.today], () => heading(context, facts));
      redraw(sheet, [{ ...page, id: null }, open, flagged, context.me], () => rows(context, facts));
    },
    boards: ({ dailies, games, page }) =>
      dailies.day === dailies.today && page.period !== "ratings" && games.length ? [page.game] : [],
  });
  return h("div", "page medium", h("h1", "", "Leaderboards"), choices, h("section", "panel", header, sheet));
}
