// Signing in without a password, other devices, and leaving for good.

import {
  button,
  confirmed,
  copyButton,
  dialog,
  field,
  form,
  linkButton,
  playerName,
  submit,
  textBox,
} from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { nameForm } from "../parts/naming.js";
import { go } from "../parts/navigation.js";
import { localTime } from "../parts/wording.js";
import { preferenceSwitches } from "../table/preferences.js";

/** @import {Session} from "../net/session.js" */
/** @import {Child} from "../parts/dom.js" */
/** @import {ScreenContext} from "../parts/screen_context.js" */

const again = () => go("/account");

/** @param {string} title @param {string} about @param {Child[]} children */
const section = (title, about, ...children) =>
  h("section", "panel", h("h2", "", title), about && h("p", "muted", about), children);

/** @param {string} title @param {string} code @param {string} use */
async function showSecret(title, code, use) {
  await dialog(title, (close) => [
    h("p", "secret", code),
    h("p", "muted", use),
    h("div", "actions", copyButton("Copy", code), button("Done", close, "primary")),
  ]);
  if (location.hash === "#/account") again();
}

/** @param {Session} session */
function signedOut(session) {
  const enter = async (/** @type {Record<string, string>} */ { code }) => {
    await session.signIn({ code });
    again();
  };
  const byCode = form(
    "stack",
    enter,
    field("Link code or recovery key", textBox("code")),
    h("div", "actions", submit("Sign in")),
  );
  return [
    h("h1", "", "Sign in"),
    section(
      "New here",
      "A name is all that you need.",
      nameForm(session, () => go("/")),
    ),
    section(
      "Played here before",
      "Get a link code from the Account page on your other device, or use your recovery key.",
      byCode,
    ),
  ];
}

/** @param {Session} session @param {Protocol.Device} device */
function deviceLine(session, device) {
  const revoke = async () => {
    const risk = "Without another device or a recovery key, you cannot get this account back.";
    if (device.current && !(await confirmed("Sign out here?", risk, "Sign out"))) return;
    await session.link.ask("revoke", { device: device.id });
    if (device.current) session.signOut("You are signed out");
    else again();
  };
  const facts = h(
    "div",
    "",
    h("strong", "", device.current ? "This browser" : "Another device"),
    h("span", "muted", `Since ${localTime(device.since)}`),
  );
  return h("li", "", facts, button("Sign out", revoke, "quiet small"));
}

/** @param {Session} session @param {Protocol.Player} player */
async function signedIn(session, player) {
  const { link } = session;
  const { devices, has_recovery_key } = await link.ask("devices");
  const linkDevice = async () => {
    const { code, expires_in_ms } = await link.ask("link");
    const minutes = Math.round((expires_in_ms ?? 0) / 60_000);
    await showSecret(
      "Link a device",
      code,
      `Enter this under Sign in on the other device. It works once, for ${minutes} minutes.`,
    );
  };
  const newKey = async () => {
    if (
      has_recovery_key &&
      !(await confirmed("Replace the recovery key?", "The key that you saved will stop working.", "Replace"))
    )
      return;
    await showSecret(
      "Your recovery key",
      (await link.ask("recovery")).code,
      "Keep it somewhere safe. It is not shown again.",
    );
  };
  const erase = async (/** @type {Record<string, string>} */ { name }) => {
    await link.ask("delete_account", { name });
    session.signOut("Your account is deleted");
  };
  const remove = () =>
    dialog("Delete your account?", (close) =>
      form(
        "stack",
        erase,
        field("Type your name to confirm", textBox("name")),
        h("div", "actions", button("Cancel", close), submit("Delete for good", "danger")),
      ),
    );
  return [
    h("header", "heading", h("h1", "", playerName(player)), linkButton("Your profile", `#/player/${player.id}`)),
    section("Play", "", h("div", "stack snug", preferenceSwitches())),
    section(
      "Devices",
      "",
      h(
        "ul",
        "lines",
        devices.map((device) => deviceLine(session, device)),
      ),
      button("Link a device", linkDevice),
    ),
    section(
      "Recovery key",
      "It restores your account if you lose every device.",
      button(has_recovery_key ? "Replace the key" : "Make a key", newKey),
    ),
    section(
      "Delete the account",
      "Your name is blanked in records, and held for 30 days. Rivals keep their results.",
      button("Delete…", remove, "danger"),
    ),
  ];
}

/** @param {ScreenContext} context */
export async function account(context) {
  context.title("Account");
  const { session } = context;
  return h("div", "page narrow", session.player ? await signedIn(session, session.player) : signedOut(session));
}
