// The controls of a tournament's organiser, and of the officials whom the organiser appoints.

import { button, confirmed, dialog, field, formDialog, reasonField, select, submit } from "./controls.js";
import { h, redraw } from "./dom.js";
import { staffButton } from "./staff.js";
import { futureMoment, momentField } from "./time_fields.js";
import { breakField, nameField, openField, STRENGTHS } from "./tournament_form.js";
import { isChallenge } from "./tournament_wording.js";
import { capital, nameOf } from "./wording.js";

/** @import {Tournament} from "../../net/tournament" */

/** The request that could change this entrant's standing. @param {Protocol.Entrant} row */
export const rulingOn = (row) => (row.status === "disqualified" ? "reinstate" : "disqualify");

/** @param {Protocol.Entrant} row @param {string} note What the player does not get back. */
const showNote = (row, note) =>
  dialog(`${nameOf(row)} is reinstated`, (close) => [
    h("p", "", `${note}.`),
    h("div", "actions", button("Done", close, "primary")),
  ]);

/** Disqualify an entrant, or reinstate one who was. @param {Tournament} tournament @param {Protocol.Entrant} row */
export function openRuling(tournament, row) {
  const type = rulingOn(row);
  const rule = async (/** @type {Record<string, string>} */ { reason }) => {
    const reply = await tournament.ask(type, { player: row.player, reason: reason.trim() || null });
    if ("note" in reply && typeof reply.note === "string") showNote(row, reply.note);
  };
  const effect = type === "reinstate" ? "Their results count again" : "Their results stop counting";
  formDialog(
    `${capital(type)} ${nameOf(row)}?`,
    submit(capital(type), type === "reinstate" ? "primary" : "danger"),
    rule,
    h("p", "muted", `${effect}, and the table is worked out afresh. Everybody can read the reason in the log.`),
    reasonField("Reason, if you give one"),
  );
}

/** Only what was changed is sent, because the server refuses to change what has happened. @param {Tournament} tournament */
function openEditor(tournament) {
  const { view } = tournament;
  const editable = view.you?.editable ?? [];
  const start = momentField("Start", "start", view.starts_at ? new Date(view.starts_at) : null);
  const save = async (/** @type {Record<string, string>} */ fields) => {
    /** @type {Record<string, string | number>} */
    const changes = {};
    if (fields.name !== view.name) changes.name = fields.name;
    if ("start" in fields && fields.start !== start.box.defaultValue) changes.starts_at = futureMoment(fields.start);
    for (const key of /** @type {const} */ (["break_s", "open_s"])) {
      if (key in fields && Number(fields[key]) !== view[key]) changes[key] = Number(fields[key]);
    }
    if (Object.keys(changes).length) await tournament.ask("edit_tournament", changes);
  };
  formDialog(
    "Edit the tournament",
    submit("Save"),
    save,
    nameField(view.name),
    editable.includes("starts_at") && start.element,
    editable.includes("break_s") && breakField(view),
    editable.includes("open_s") && openField(view),
  );
}

/** @param {Tournament} tournament */
function openBotMenu(tournament) {
  const entered = tournament.view.rows.map(({ player }) => player);
  const absent = STRENGTHS.find((strength) => !entered.includes(`house-${strength}`));
  const options = STRENGTHS.map((strength) => /** @type {[string, string]} */ ([strength, capital(strength)]));
  formDialog(
    "Add a house bot",
    submit("Add"),
    ({ strength }) => tournament.ask("enter_bot", { strength }),
    h("p", "muted", "It plays every deal and ranks like anybody, labelled as a bot."),
    field("Strength", select({ name: "strength" }, options, absent)),
  );
}

/** @param {Tournament} tournament */
function roundButton(tournament) {
  const { view, dealt } = tournament;
  const { round, format } = view;
  const key = { "data-key": `round ${round} ${view.round_in_play}` };
  if (tournament.can("end_round")) {
    const end = async () => {
      const effect = "Everybody who is still playing stops with the score that they have.";
      if (await confirmed(`End round ${round}?`, effect, "End it")) await tournament.ask("end_round", { round });
    };
    return button(`End round ${round}`, end, "small", key);
  }
  if (!tournament.can("start_round")) return null;
  const start = () => tournament.ask("start_round", format === "anytime" ? {} : { round: round + 1 });
  const label = format === "anytime" ? "Open it now" : `Start round ${round + 1} now`;
  return button(label, start, tournament.startsIn === null ? "primary small" : "small", { disabled: !dealt, ...key });
}

/** @param {Tournament} tournament */
function controls(tournament) {
  const { view } = tournament;
  const close = async () => {
    const effect =
      view.phase === "waiting"
        ? "It has not started, so it is called off for good."
        : "No further game begins. Those in play are played out, and then the table is final.";
    if (await confirmed(`Close “${view.name}”?`, effect, "Close it")) await tournament.ask("close_tournament");
  };
  return [
    h("h2", "", tournament.can("appoint") ? "You are the organiser" : "You are an official"),
    h(
      "div",
      "actions",
      roundButton(tournament),
      button("Edit", () => openEditor(tournament), "small"),
      !isChallenge(view) && [
        tournament.can("enter_bot") && button("Add a house bot", () => openBotMenu(tournament), "small"),
        staffButton(tournament),
      ],
      tournament.can("close_tournament") && button("Close early", close, "danger small"),
    ),
  ];
}

/** It is empty for anybody else, and once the tournament has finished. @param {Tournament} tournament */
export function officialsPanel(tournament) {
  const element = h("section", { class: "panel officials", "aria-label": "Organiser’s controls" });
  const draw = () => {
    const { view, dealt, startsIn } = tournament;
    const stage = [view.phase, view.round, view.round_in_play, view.closed, dealt, startsIn === null];
    const facts = [stage, view.you, view.name];
    redraw(element, facts, () => view.you?.official && view.phase !== "finished" && controls(tournament));
  };
  return { element, draw };
}
