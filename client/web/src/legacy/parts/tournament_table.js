// A tournament's table, with a column for each deal. A wide one scrolls sideways under the names.

import { PAGE_ROWS, TournamentRows } from "../../net/tournament_rows";
import { button, form, playerLink, submit, textBox } from "./controls.js";
import { h, redraw, setText } from "./dom.js";
import { openRuling, rulingOn } from "./tournament_officials.js";
import { playDeal } from "./tournament_play.js";
import { isChallenge, pointsInWords, pointsText, resultInWords } from "./tournament_wording.js";
import { clock, counted, nameOf, raceTime } from "./wording.js";

/** @import {Tournament} from "../../net/tournament" */
/** @typedef {Protocol.TournamentView} View */

/** @param {View} view */
const hasPoints = (view) => view.format !== "knockout";
/** Between two friends, the cards and the time say more than a point does. @param {View} view */
const hasDealPoints = (view) => hasPoints(view) && !isChallenge(view);
/** @param {View} view */
const hasRulings = (view) =>
  Boolean(view.you?.can.includes("disqualify")) ||
  (Boolean(view.you?.can.includes("reinstate")) && view.rows.some((row) => rulingOn(row) === "reinstate"));

/** A round that was never held has no column. @param {View} view */
const columnsOf = ({ format, closed, round, deals }) =>
  closed && format !== "anytime" ? deals.slice(0, round) : deals;

/** Whether nobody did better on a deal. Only a table that is all on one page can tell. @param {View} view @param {Protocol.DealResult} result @param {number} index */
function isBest({ rows, total }, result, index) {
  if (total > Math.min(rows.length, PAGE_ROWS) || result.points === 0) return false;
  return rows.every((row) => !row.rank || (row.results[index]?.points ?? 0) <= result.points);
}

/** @param {View} view @param {Protocol.Entrant} row @param {Protocol.TournamentDeal} deal @param {Protocol.DealResult} result */
function resultCell(view, row, { number, sealed }, result) {
  const { race, score, time_ms, points, flagged } = result;
  const scored = hasDealPoints(view) && row.rank !== null && !(view.blind && sealed);
  const figures = [
    h("strong", "", scored ? pointsText(points) : counted(score, "card"), flagged && " ⚑"),
    h("small", "", scored ? `${score} in ${clock(time_ms / 1000)}` : raceTime(time_ms)),
  ];
  const facts = [scored && pointsInWords(points), resultInWords(result), flagged && "flagged"];
  const title = facts.filter(Boolean).join(", ");
  const kind = `outcome ${row.rank && isBest(view, result, number - 1) ? "best" : ""}`;
  if (sealed) return h("span", { class: kind, title }, figures);
  const label = `${figures.map((each) => each.textContent).join(" ")}. Replay deal ${number} of ${nameOf(row)}: ${title}`;
  const attributes = { href: `#/replay/${race}`, "aria-label": label, "data-key": `${row.player} ${number}` };
  return h("a", { class: kind, title, ...attributes }, figures[0], " ", figures[1]);
}

/** @param {Tournament} tournament @param {Protocol.Entrant} row @param {Protocol.TournamentDeal} deal */
function dealCell(tournament, row, deal) {
  const { view } = tournament;
  const { number } = deal;
  const [result, own] = [row.results[number - 1], row.player === view.mine?.player];
  const key = { "data-key": `${row.player} ${number}` };
  if (result) return resultCell(view, row, deal, result);
  if (row.playing === number) {
    const href = own && view.you?.seat ? `#/r/${view.you.seat.room}` : row.room && `#/watch/${row.room}`;
    const label = own ? "Go to your room" : `Watch ${nameOf(row)}`;
    return href ? h("a", { class: "live", href, "aria-label": label, ...key }, "Live") : h("span", "live", "Live");
  }
  if (own && tournament.dealt && view.you?.playable.includes(number)) {
    return button("Play", () => playDeal(tournament, number), "small", { "aria-label": `Play deal ${number}`, ...key });
  }
  return h("span", "muted", "–");
}

/** @param {Tournament} tournament @param {Protocol.Entrant} row @param {string} kind */
function line(tournament, row, kind) {
  const { view } = tournament;
  const name = [playerLink(row, view.mine?.player), row.status !== "entered" && h("span", "tag", row.status)];
  const ruling = { "aria-label": `Manage ${nameOf(row)}`, "data-key": `${row.player} ruling` };
  return h(
    "tr",
    `${kind} ${row.status}`,
    h("th", { scope: "row" }, h("div", "entrant", h("span", "rank", row.rank ?? "–"), h("div", "", name))),
    hasPoints(view) && h("td", "total", row.rank ? pointsText(row.points) : "–"),
    columnsOf(view).map((deal) => h("td", "", dealCell(tournament, row, deal))),
    hasRulings(view) &&
      h(
        "td",
        "ruling",
        tournament.can(rulingOn(row)) && button("⋯", () => openRuling(tournament, row), "quiet small", ruling),
      ),
  );
}

/** @param {View} view */
function headings(view) {
  const column = (/** @type {import("./dom.js").Child[]} */ ...label) => h("th", { scope: "col" }, label);
  const noun = view.format === "anytime" ? "Deal" : "Round";
  return h(
    "tr",
    "",
    column("Player"),
    hasPoints(view) && column("Points"),
    columnsOf(view).map(({ number }) => column(`${noun} ${number}`)),
    hasRulings(view) && column(h("span", "unseen", "Manage")),
  );
}

/** The viewer's own row is always there: in its place, or else before or after the page. @param {Tournament} tournament @param {TournamentRows} page */
function table(tournament, { rows, found }) {
  const { view } = tournament;
  const { mine } = view;
  if (!view.total) return h("p", "empty", view.closed ? "Nobody entered." : "Nobody has entered yet.");
  const lines = rows.map((row) =>
    row.player === mine?.player
      ? line(tournament, mine, "mine")
      : line(tournament, row, row.player === found ? "found" : ""),
  );
  if (mine && !rows.some(({ player }) => player === mine.player)) {
    const above = mine.rank !== null && mine.rank <= (rows[0]?.rank ?? Infinity);
    lines.splice(above ? 0 : lines.length, 0, line(tournament, mine, "mine apart"));
  }
  return h("table", "", h("thead", "", headings(view)), h("tbody", "", lines));
}

/** @param {View} view @param {TournamentRows} page */
function pager({ mine }, page) {
  const turn = (/** @type {string} */ label, /** @type {() => unknown} */ action, disabled = false) =>
    button(label, action, "small", { disabled });
  return [
    h(
      "div",
      "actions pager",
      turn("Top", () => page.top(), page.atTop),
      mine && turn("Around me", () => page.find(mine.player)),
      turn("Higher", () => page.higher(), page.atTop),
      turn("Lower", () => page.lower(), page.atEnd),
    ),
    form(
      "inline",
      ({ name }) => page.find(name.trim()),
      textBox("name", { placeholder: "A player’s name", "aria-label": "Find a player" }),
      submit("Find", ""),
    ),
  ];
}

/** How to read the cells that are shown. @param {View} view @param {Protocol.Entrant[]} rows */
function legend(view, rows) {
  const played = view.deals.filter((_, index) => rows.some((row) => row.results[index]));
  const sentences = [
    played.length > 0 &&
      hasDealPoints(view) &&
      !view.blind &&
      "Under the points for a deal are the cards and the time.",
    played.some(({ sealed }) => !sealed) && "Choose an underlined result to replay it.",
    played.some(({ sealed }) => sealed) && "A deal’s replays open once nobody can still play it.",
    view.blind && view.phase !== "finished" && "It is blind, so other people’s results are hidden until then.",
    rows.some((row) => row.results.some((result) => result?.flagged)) &&
      "⚑ marks a pace that no person can keep. The result counts unless an official rules otherwise.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Tournament} tournament */
export function tablePanel(tournament) {
  const page = new TournamentRows(tournament);
  // This element outlasts each drawing, so that it stays where it was scrolled to.
  const scroller = h("div", { class: "crosstable", role: "region", "aria-label": "The table", tabindex: 0 });
  const [count, paging, note] = [h("span", "muted"), h("div", "heading"), h("p", "note")];
  const element = h("section", "panel standings", h("h2", "", "Table ", count), scroller, paging, note);
  const draw = () => {
    page.update();
    const { view } = tournament;
    setText(count, counted(view.total, "player"));
    redraw(scroller, [page.rows, page.found, view.mine, view.you, columnsOf(view)], () => table(tournament, page));
    const long = view.total > PAGE_ROWS;
    redraw(paging, [long, page.atTop, page.atEnd, view.mine?.player], () => long && pager(view, page));
    setText(note, legend(view, view.mine ? [...page.rows, view.mine] : page.rows));
  };
  return { element, draw };
}
