// The picture for a stream: a title bar, the standings and their chart, and the boards or the table.

import { Coverage } from "../../net/coverage";
import { Refused } from "../../net/link";
import { gameNamed } from "../../rules/games";
import { boardFrames } from "../../table/board_frame.js";
import { grid, playerName } from "../parts/controls.js";
import { arrange, h, redraw } from "../parts/dom.js";
import { leadChart } from "../parts/lead_chart.js";
import { isCaster } from "../parts/staff.js";
import { Bars } from "../parts/standings.js";
import { storyOf } from "./overlay_story.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */
/** @import {Row} from "../../table/board_frame.js" */
/** @import {Story} from "./overlay_story.js" */

const USUAL_ROWS = 10;
// In a close race the lead changes too often for a viewer to follow each cut.
const LEAST_SHOT_MS = 4000;

/**
 * On a members-only server the overlay is signed in, so it may be sent cards that the public is not.
 * @param {Coverage} coverage
 */
const seesTooMuch = ({ rooms }) => rooms.some((room) => isCaster(room) || room.race?.own);

/** Returns a function that picks the boards to show. @param {Coverage} coverage */
function camera(coverage) {
  let [followed, since] = ["", -Infinity];
  return () => {
    const { show, players } = coverage.choice;
    /** @type {Row[]} */
    const rows = show === "table" || seesTooMuch(coverage) ? [] : coverage.rows.filter(({ board }) => board);
    const chosen = players.flatMap((id) => rows.find(({ player }) => player === id) ?? []);
    if (chosen.length || !rows.length) return chosen;
    // A board that has ended has nothing more to show, until they all have.
    const leader = rows.find(({ status }) => status === "playing");
    const held = leader && performance.now() - since < LEAST_SHOT_MS && rows.find(({ player }) => player === followed);
    const row = held || leader || rows[0];
    if (row.player !== followed) [followed, since] = [row.player, performance.now()];
    return [row];
  };
}

/** @param {Story} story */
const titleBar = ({ title, subtitle, series, clock }) => [
  h("div", "titles", h("h1", "", h("bdi", "", title)), h("p", "muted", subtitle)),
  series.length > 0 &&
    h(
      "p",
      "series-score",
      series.map((part, n) => h(n % 2 ? "strong" : "bdi", "", part)),
    ),
  clock && h("p", { class: "time-left", role: "timer" }, h("span", "muted", clock[0]), h("strong", "", clock[1])),
];

/** @param {Story["table"]} table @param {number} most */
function tableOf({ headings, lines }, most) {
  /** @type {import("../parts/controls.js").Column<Story["table"]["lines"][number]>[]} */
  const figures = headings.map((heading, n) => [heading, heading ? "figure" : "muted", (line) => line.cells[n]]);
  return grid(lines.slice(0, most), [
    lines.some(({ rank }) => rank) && ["#", "figure tight", (line) => line.rank ?? "–"],
    ["Player", "wide", (line) => h("span", line.out ? "muted" : "", playerName(line))],
    ...figures,
  ]);
}

/** @param {ScreenContext} context @param {Coverage} coverage @param {number} most */
function picture(context, coverage, most) {
  const game = gameNamed(coverage.venue.staff.game);
  const [bars, chart, frameOf, shots] = [new Bars(game, most), leadChart(), boardFrames(game), camera(coverage)];
  const [top, news, table] = [h("header", "plate"), h("div", "plate news"), h("div", "plate ranking")];
  const [side, boards] = [h("aside", "plate", bars.element, chart.element), h("div", "shots")];
  const element = h("div", "picture", top, side, h("div", "centre", news, boards, table));
  context.keepDrawing(() => {
    coverage.update();
    const story = storyOf(coverage);
    element.dataset.phase = story.phase;
    redraw(top, [story.title, story.subtitle, story.series, story.clock], () => titleBar(story));
    side.hidden = !story.standings.length;
    bars.show(story.standings);
    chart.draw(coverage.races, story.standings);
    redraw(news, story.news, () => story.news && [h("h2", "", story.news[0]), h("p", "", story.news[1])]);
    const withCards = story.phase === "race" || (story.phase === "result" && coverage.choice.show === "players");
    const shown = withCards ? shots() : [];
    arrange(
      boards,
      shown.map((row) => frameOf(row)),
    );
    const sealed = story.phase === "race" && !side.hidden && !coverage.rows.some(({ board }) => board);
    const lines = shown.length ? [] : story.table.lines.slice(0, most);
    const facts = [story.table.headings, lines.map(({ name, rank, cells }) => [name, rank, cells]), sealed];
    redraw(table, facts, () => [
      lines.length > 0 && tableOf(story.table, most),
      sealed && h("p", "muted", "The cards stay hidden while anybody can still play this deal."),
    ]);
  });
  return element;
}

/** @param {ScreenContext} context Its session must be a stream's. @param {string} code */
export async function overlayScene(context, code, most = USUAL_ROWS) {
  try {
    return h("div", "overlay", picture(context, await Coverage.open(context.session, code, context.signal), most));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    // The server's own words would put the code on the stream.
    const why = error.code === "not_found" ? "It has closed, or the link is wrong." : "It cannot be watched just now.";
    return h("div", "overlay", h("div", "plate news", h("h2", "", "Nothing to show"), h("p", "", why)));
  }
}
