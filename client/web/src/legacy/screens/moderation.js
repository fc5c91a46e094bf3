// For moderators: what was reported or flagged, beside its replay, and the log of what was done.

import { gameNamed } from "../../rules/games";
import { button, linkButton, messageOf } from "../parts/controls.js";
import { fill, h, redraw } from "../parts/dom.js";
import { actionLog, caseButtons } from "../parts/moderator_actions.js";
import { Refresher } from "../parts/refreshing.js";
import { ScreenContext } from "../parts/screen_context.js";
import { counted, ending, localTime, nameOf, raceTime } from "../parts/wording.js";
import { replayPlayer } from "../scenes/replay_player.js";

/** @import {Session} from "../../net/session" */
/** @import {Act} from "../parts/moderator_actions.js" */

/** @param {Protocol.Case} matter */
const keyOf = ({ player, result }) => `${player} ${result?.race}`;

/** One player's game, which plays until it is closed. @param {Session} session @param {string} player @param {string} race */
function openReplay(session, player, race) {
  const [element, open] = [h("div", "case-replay"), new AbortController()];
  session.link
    .ask("record", { race })
    .then(({ record }) => {
      const own = { ...record, players: record.players.filter((row) => row.player === player) };
      const { boards, chart, controls, time } = replayPlayer(new ScreenContext(session, open.signal), own);
      fill(
        element,
        boards,
        controls,
        h("div", "heading", time, linkButton("The whole race", `#/replay/${race}`, "small")),
        chart,
      );
    })
    .catch((error) => fill(element, h("p", "empty", `The replay cannot be shown. ${messageOf(error)}.`)));
  return { element, close: () => open.abort() };
}

/** @param {Protocol.Case} matter */
function facts({ player, name, result, reports }) {
  const marks = [reports.length > 0 && counted(reports.length, "report"), result?.flagged && "flagged"];
  const complaint = (/** @type {Protocol.Complaint} */ { by, at, reason, said }) =>
    h(
      "li",
      "",
      h("span", "", reason || "No reason was given."),
      said.map((line) => h("p", "quoted", h("bdi", "", line))),
      h("small", "muted", h("bdi", "", nameOf({ name: by })), ` · ${localTime(at)}`),
    );
  return [
    h(
      "p",
      "eyebrow",
      [result ? "Result" : reports.some(({ said }) => said.length) ? "Chat" : "Name", ...marks.filter(Boolean)].join(
        " · ",
      ),
    ),
    h("h2", "", h("a", { href: `#/player/${player}`, class: "plain" }, h("bdi", "", name))),
    result && [
      h(
        "p",
        "",
        `${counted(result.score, "card")} in ${raceTime(result.time_ms)} · ${counted(result.move_count, "move")} · ${ending(result)}`,
      ),
      h("p", "muted", `${gameNamed(result.game).title} · ${localTime(result.ended_at)}`),
    ],
    reports.length > 0 && h("ul", { class: "log", tabindex: 0, "aria-label": "Reports" }, reports.map(complaint)),
  ];
}

/** @param {ScreenContext} context */
export async function moderation(context) {
  const { session, link } = context;
  context.title("Moderation");
  const [cases, log] = [h("div", "stack"), h("section", { class: "panel", "aria-label": "Log" })];
  /** Only one case's replay is open at a time. @type {{key: string, element: HTMLElement, close: () => void} | null} */
  let replay = null;
  context.atEnd(() => replay?.close());
  const open = (/** @type {Protocol.Case | undefined} */ matter) => {
    replay?.close();
    replay = matter?.result ? { key: keyOf(matter), ...openReplay(session, matter.player, matter.result.race) } : null;
  };
  /** @type {Act} */
  const act = async (type, fields) => {
    await link.ask(type, fields);
    await refresher.load();
  };
  const show = (/** @type {Protocol.ModerationView} */ view) => {
    session.moderator = true; // The operator may have appointed them since they signed in.
    if (!view.cases.some((matter) => keyOf(matter) === replay?.key)) open(view.cases.find(({ result }) => result));
    const panel = (/** @type {Protocol.Case} */ matter) => {
      const shown = replay?.key === keyOf(matter) && replay.element;
      const watch = () => {
        open(matter);
        show(view);
        // The replay that has just closed may have been above this one.
        replay?.element.parentElement?.scrollIntoView();
      };
      const buttons = h(
        "div",
        "actions",
        matter.result && !shown && button("Show the replay", watch, "small"),
        caseButtons(matter, act),
      );
      return h(
        "section",
        { class: "panel case", "aria-label": `The ${matter.result ? "result" : "name"} of ${matter.name}` },
        h("div", "stack snug", facts(matter), buttons),
        shown,
      );
    };
    redraw(cases, [view.cases, replay?.key], () =>
      view.cases.length ? view.cases.map(panel) : h("p", "empty", "Nothing is reported or flagged."),
    );
    redraw(log, view.log, () => actionLog(view.log, act));
  };
  const refresher = new Refresher(context, { load: () => link.ask("moderation"), show });
  await refresher.load();
  return h("div", "page moderation", h("h1", "", "Moderation"), cases, log);
}
