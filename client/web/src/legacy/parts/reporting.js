// Telling the moderators of a result, a name or what was said.

import { isHouse } from "../../net/room";
import { button, field, formDialog, notify, reasonField, select, submit } from "./controls.js";
import { h } from "./dom.js";
import { named } from "./naming.js";

/** @import {Session} from "../../net/session" */
/** @typedef {{player: string, name: string, race?: string, ghost?: boolean}} Subject */

/**
 * @param {Session} session @param {string} title
 * @param {(fields: Record<string, string>) => object} about The fields that say what is reported.
 * @param {Node} detail
 */
async function openReport(session, title, about, detail) {
  const send = async (/** @type {Record<string, string>} */ fields) => {
    await session.link.ask("report", { ...about(fields), reason: fields.reason });
    notify("Thank you. The moderators have your report");
  };
  if (!(await named(session))) return;
  formDialog(
    title,
    submit("Send the report"),
    send,
    h("p", "muted", "Only this server’s moderators see the report, and that it is yours."),
    detail,
    reasonField("What is wrong with it"),
  );
}

/** @param {{session: Session, address: object}} venue A room or a tournament. @param {string} player @param {string} name */
export function reportChat({ session, address }, player, name) {
  const detail = h("p", "", "They will read the last lines that ", h("bdi", "", name), " wrote here.");
  return openReport(session, "Report what was said", () => ({ ...address, player }), detail);
}

/** It is null if there is nobody to report. @param {Session} session @param {"result" | "name"} what @param {Subject[]} all */
function reportButton(session, what, all) {
  const subjects = all.filter(
    ({ player, name, ghost }) => name && !ghost && !isHouse({ id: player }) && player !== session.player?.id,
  );
  const about = (/** @type {Record<string, string>} */ { subject }) => {
    const { player, race } = subjects[Number(subject)];
    return { player, race };
  };
  const options = subjects.map(({ name }, n) => /** @type {[string, string]} */ ([String(n), name]));
  const title = what === "name" ? "Report this name" : "Report a result";
  const open = () => openReport(session, title, about, field(`Whose ${what}`, select({ name: "subject" }, options)));
  return subjects.length > 0 ? button(title, open, "quiet small report") : null;
}

/** @param {Session} session @param {Subject[]} rows @param {string} [race] For rows that do not name their own. */
export function reportResult(session, rows, race) {
  const results = rows.map((row) => ({ race, ...row })).filter((row) => row.race);
  return reportButton(session, "result", results);
}

/** @param {Session} session @param {string} player @param {string} name */
export const reportName = (session, player, name) => reportButton(session, "name", [{ player, name }]);
