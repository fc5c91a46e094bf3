// What a moderator can do about a case, and the log from which it can be undone.

import { button, field, formDialog, reasonField, submit, textBox } from "./controls.js";
import { h } from "./dom.js";
import { localTime, nameOf } from "./wording.js";

/** @import {Child} from "./dom.js" */
/** @typedef {(type: keyof Replies, fields: object) => Promise<void>} Act Makes a request, and shows what it changed. */

/** What each kind of action in the log did to the player who is named after it. @type {Record<string, string>} */
const DEEDS = {
  void: "Voided a result of",
  unvoid: "Restored a result of",
  rename: "Renamed",
  ban: "Banned",
  unban: "Lifted the ban on",
  dismiss: "Dismissed a case about",
  recover: "Made a sign-in code for",
  moderator: "Appointed as a moderator:",
  unmoderator: "Removed as a moderator:",
};
/** The same, where no player is named. @type {Record<string, string>} */
const GENERAL_DEEDS = {
  void: "Voided a whole race",
  unvoid: "Restored a whole race",
  invite: "Made a new invite to the server",
};

/**
 * A button that asks for a reason, and for any further fields, before it acts.
 * @param {string} verb @param {string} title @param {string} effect
 * @param {(fields: Record<string, string>) => unknown} action @param {() => Child} more
 */
function ruling(verb, title, effect, action, kind = "", more = () => null) {
  const ask = () =>
    formDialog(
      title,
      submit(verb, kind || "primary"),
      action,
      h("p", "muted", effect),
      more(),
      reasonField("Reason, for the log"),
    );
  return button(verb, ask, `small ${kind}`);
}

/** @param {Protocol.Case} matter @param {Act} act */
export function caseButtons({ player, name, result }, act) {
  const race = result?.race;
  return [
    race &&
      ruling(
        "Void",
        `Void this result of ${name}?`,
        "It leaves the boards, and any change of rating goes back.",
        (fields) => act("void", { race, player, ...fields }),
        "danger",
      ),
    ruling(
      "Rename",
      `Rename ${name}`,
      "The new name shows everywhere at once.",
      (fields) => act("rename", { player, ...fields }),
      "",
      () => field("New name", textBox("name")),
    ),
    ruling(
      "Ban",
      `Ban ${name}?`,
      "They are signed out everywhere, and cannot sign in.",
      (fields) => act("ban", { player, ...fields }),
      "danger",
    ),
    ruling("Dismiss", "Dismiss this case?", "It leaves this list, and nothing else changes.", (fields) =>
      act("dismiss", { player, race, ...fields }),
    ),
  ];
}

/** @param {Protocol.LoggedAction} entry @param {Act} act */
function logLine({ action, at, by, kind, player, name, race, reason, can_undo }, act) {
  const who = h("a", { href: `#/player/${player}` }, h("bdi", "", nameOf({ name: name ?? "" })));
  const deed = h("span", "", player ? [DEEDS[kind] ?? kind, " ", who] : (GENERAL_DEEDS[kind] ?? kind));
  const moderator = h("bdi", "", by === null ? "The operator" : nameOf({ name: by }));
  const undo = (/** @type {Record<string, string>} */ fields) => act("undo_action", { action, ...fields });
  return h(
    "li",
    "",
    h(
      "div",
      "",
      deed,
      reason && h("q", "muted", reason),
      h(
        "span",
        "muted",
        moderator,
        ` · ${localTime(at)}`,
        race && [" · ", h("a", { href: `#/replay/${race}` }, "Replay")],
      ),
    ),
    can_undo && ruling("Undo", `Undo this ${kind}?`, `${deed.textContent}. Undoing it adds a line to the log.`, undo),
  );
}

/** @param {Protocol.LoggedAction[]} entries @param {Act} act */
export const actionLog = (entries, act) => [
  h("h2", "", "Log"),
  entries.length
    ? h(
        "ul",
        "lines",
        entries.map((entry) => logLine(entry, act)),
      )
    : h("p", "empty", "Nothing has been done."),
];
