// Link codes and recovery keys, and the reminder to make a key.

import { askToKeepStorage, recall, remember } from "../../net/storage";
import { button, confirmed, copyButton, dialog } from "./controls.js";
import { h, redraw } from "./dom.js";

/** @import {Session} from "../../net/session" */
/** @import {ScreenContext} from "./screen_context.js" */

// Safari clears a site's storage after seven days without a visit, so the reminder returns sooner.
const SNOOZE_MS = 3 * 86_400_000;
const REMINDER_PERIOD_MS = 300_000;

/** @param {string} title @param {string} code @param {string} use */
const showSecret = (title, code, use) =>
  dialog(title, (close) => [
    h("p", "secret", code),
    h("p", "muted", use),
    h("div", "actions", copyButton("Copy", code), button("Done", close, "primary")),
  ]);

/** @param {Session} session */
export async function linkDevice({ link }) {
  const { code, expires_in_ms } = await link.ask("link");
  const minutes = Math.round((expires_in_ms ?? 0) / 60_000);
  const use = `Enter this under Sign in on the other device. It works once, for ${minutes} minutes.`;
  await showSecret("Link a device", code, use);
}

/** It asks the server whether there is a key, because another device may have just made one. @param {Session} session */
export async function makeRecoveryKey({ link }) {
  const { has_recovery_key } = await link.ask("devices");
  const risk = "The key that you saved will stop working.";
  if (has_recovery_key && !(await confirmed("Replace the recovery key?", risk, "Replace"))) return;
  const { code } = await link.ask("recovery");
  await showSecret("Your recovery key", code, "Keep it somewhere safe. It is not shown again.");
}

/** Whether the player has results, and no key that would bring them back. @param {Session} session */
async function hasSomethingToLose({ player, link }) {
  if (!player || Date.now() - Number(recall("keyPutOff")) < SNOOZE_MS) return false;
  if ((await link.ask("devices")).has_recovery_key) return false;
  return (await link.ask("profile")).games.length > 0;
}

/** An element that is empty unless the player should make a recovery key. @param {ScreenContext} context */
export async function keyReminder(context) {
  const element = h("section", { class: "panel reminder", "aria-label": "Keep your account" });
  const putOff = () => {
    remember("keyPutOff", String(Date.now()));
    show(false);
  };
  const reminder = () => [
    h("p", "", "Browsers sometimes forget a site. A recovery key brings back your name and results if this one does."),
    h(
      "div",
      "actions",
      button("Make a recovery key", () => makeRecoveryKey(context.session), "small"),
      button("Not now", putOff, "quiet small"),
    ),
  ];
  const show = (/** @type {boolean} */ due) => {
    if (due) askToKeepStorage();
    redraw(element, due, () => due && reminder());
  };
  const load = () => hasSomethingToLose(context.session).catch(() => false);
  await context.keepCurrent({ load, show, everyMs: REMINDER_PERIOD_MS });
  return element;
}
