// A tournament's page, for its entrants, its officials and anybody who looks on.

import { Tournament } from "../../net/tournament";
import { noteResultSeen } from "../../net/tournament_memory";
import { gameNamed } from "../../rules/games";
import { chatPanel } from "../parts/chat.js";
import { button } from "../parts/controls.js";
import { h, redraw } from "../parts/dom.js";
import { downloadButton } from "../parts/downloads.js";
import { placesChart } from "../parts/places_chart.js";
import { podium } from "../parts/podium.js";
import { castersNote, deskButton, namesOf } from "../parts/staff.js";
import { nextPanel } from "../parts/tournament_next.js";
import { officialsPanel } from "../parts/tournament_officials.js";
import { withdraw } from "../parts/tournament_play.js";
import { tablePanel } from "../parts/tournament_table.js";
import { formatName, isChallenge, tournamentOptions, tournamentRules } from "../parts/tournament_wording.js";
import { localTime } from "../parts/wording.js";
import { showRules } from "../scenes/room_parts.js";
import { streamButton } from "../scenes/streaming.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */
/** @typedef {Protocol.TournamentView} View */

/** @param {Tournament} followed */
function heading(followed) {
  const { view } = followed;
  const game = gameNamed(view.game);
  const live = view.phase !== "finished" && !isChallenge(view);
  const chips = tournamentOptions(view).map((option) => h("li", "", option));
  return [
    h(
      "div",
      "",
      view.club && h("a", { href: `#/c/${view.club}` }, "‹ ", h("bdi", "", view.club_name)),
      h("p", "eyebrow", `${formatName(view)} · ${game.title}`),
      h("h1", "", h("bdi", "", view.name)),
      castersNote(followed),
    ),
    button("How to play", () => showRules(game), "small"),
    h(
      "div",
      "heading chips-row",
      h("ul", "chips", chips),
      live && h("div", "actions", deskButton(followed), streamButton(followed.code, "roomy")),
    ),
  ];
}

/** @param {Tournament} followed */
function about(followed) {
  const { view } = followed;
  const { tournament: code, officials } = view;
  const rules = tournamentRules(view).map((rule) => rule && h("li", "", rule));
  const names = officials.length > 0 && [", with ", namesOf(officials)];
  const file = (/** @type {string} */ label, /** @type {string} */ ending, query = "") => {
    const path = `api/tournaments/${code}.${ending}${query}`;
    return downloadButton(followed.session, label, path, `samedeal-${code}.${ending}`, "small");
  };
  const dated = view.phase !== "finished" && (view.starts_at || view.closes_in_ms !== null);
  return [
    h("h2", "", "How it works"),
    h("ul", "prose muted", rules),
    h("p", "note", "Organised by ", h("bdi", "", view.organiser_name), names, `. Its code is ${code}.`),
    // The byte order mark makes Excel read the names as UTF-8.
    h(
      "div",
      "actions",
      file("Download the table (CSV)", "csv", "?bom=1"),
      dated && file("Add to calendar", "ics"),
      followed.can("withdraw") && !isChallenge(view) && button("Withdraw", () => withdraw(followed), "small"),
    ),
  ];
}

/** @param {View} view */
const commitments = ({ deals }) => [
  h("p", "note", "Each was published before any card was shown. A replay’s saved file can be checked against it."),
  h(
    "ol",
    "commitments",
    deals.map(({ commitment }) => h("li", "", h("code", "", commitment ?? "It is still being dealt."))),
  ),
];

/** @param {View} view */
function log({ log }) {
  const entries = log.map(({ at, message }) => h("li", "", h("span", "", message), h("small", "muted", localTime(at))));
  const list = h("ol", { class: "log", tabindex: 0, "aria-label": "What the officials did" }, entries.reverse());
  return log.length > 0 && [h("h2", "", "Log"), list];
}

/** @param {ScreenContext} context */
export async function tournament(context) {
  const followed = await Tournament.follow(context.session, context.parts[0] ?? "", context.signal);
  const [next, officials, table] = [nextPanel(followed), officialsPanel(followed), tablePanel(followed)];
  const chat = chatPanel(followed);
  const [title, top, chart] = [h("header", "tournament-title"), h("div"), h("div")];
  const [rules, hashes, entries] = [h("div", "stack snug"), h("div", "stack snug"), h("section", "panel")];
  context.keepDrawing(() => {
    const { view } = followed;
    const finished = view.phase === "finished";
    context.title(view.name);
    redraw(
      title,
      [view.name, view.club_name, tournamentOptions(view), view.casters, finished, followed.can("set_overlay")],
      () => heading(followed),
    );
    const result = finished && [view.name, view.rows.slice(0, 10), view.mine];
    redraw(top, result, () => (finished ? podium(followed) : next.element));
    redraw(chart, result, () => finished && !isChallenge(view) && placesChart(view));
    for (const part of [next, officials, table, chat]) part.draw();
    const facts = [view.phase, view.starts_at, view.closes_in_ms === null, view.open_s, followed.can("withdraw")];
    redraw(rules, [facts, view.organiser_name, view.officials], () => about(followed));
    redraw(hashes, view.deals, () => commitments(view));
    redraw(entries, view.log, () => log(view));
    if (finished && !document.hidden) noteResultSeen(followed.code);
  });
  const proof = h("details", "", h("summary", "", "The deals’ commitments"), hashes);
  // In a challenge the organiser is just one of two friends, so the controls come after the table.
  const middle = isChallenge(followed.view) ? [table, officials] : [officials, table];
  return h(
    "div",
    "page tournament",
    title,
    top,
    middle.map(({ element }) => element),
    chart,
    chat.element,
    h("div", "columns", h("section", "panel", rules, proof), entries),
  );
}
