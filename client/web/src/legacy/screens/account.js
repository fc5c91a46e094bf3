// Signing in without a password, other devices, and leaving for good.

import { preferenceSwitches } from "../../table/preferences.js";
import { button, confirmed, dialog, field, form, linkButton, playerName, submit, textBox } from "../parts/controls.js";
import { h, redraw } from "../parts/dom.js";
import { codeForm, nameForm } from "../parts/naming.js";
import { go } from "../parts/navigation.js";
import { linkDevice, makeRecoveryKey } from "../parts/secrets.js";
import { localTime } from "../parts/wording.js";

/** @import {Session} from "../../net/session" */
/** @import {Child} from "../parts/dom.js" */
/** @import {ScreenContext} from "../parts/screen_context.js" */

/** @param {string} title @param {string} about @param {Child[]} children */
const section = (title, about, ...children) =>
  h("section", "panel", h("h2", "", title), about && h("p", "muted", about), children);

/** @param {Session} session */
function signedOut(session) {
  return [
    h("h1", "", "Sign in"),
    section(
      "New here",
      "A name is all that you need.",
      nameForm(session, () => go("/")),
    ),
    h("section", "panel", codeForm(session)),
  ];
}

/** @param {Session} session @param {Protocol.Device} device */
function deviceLine(session, device) {
  const name = device.name ?? (device.current ? "This browser" : "A device with no name");
  const since = `Since ${localTime(device.since)}`;
  const [question, risk] = device.current
    ? ["Sign out here?", "Without another device or a recovery key, you cannot get this account back."]
    : [`Sign out ${name}?`, `It was linked on ${localTime(device.since)}, and will need a code to sign in again.`];
  const revoke = async () => {
    if (!(await confirmed(question, risk, "Sign out"))) return;
    await session.link.ask("revoke", { device: device.id });
    if (device.current) session.signOut("You are signed out");
  };
  const facts = h(
    "div",
    "",
    h("strong", "", name),
    h("span", "muted", device.current && device.name && "This browser · ", since),
  );
  return h("li", "", facts, button("Sign out", revoke, "quiet small", { "data-key": device.id }));
}

/** @param {Session} session @param {Protocol.Player} player @param {Protocol.Devices} facts */
function signedIn(session, player, { devices, has_recovery_key }) {
  const { link } = session;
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
    h(
      "header",
      "heading",
      h("h1", "", playerName(player)),
      h(
        "div",
        "actions",
        session.moderator && linkButton("Moderation", "#/moderation"),
        linkButton("Your profile", `#/player/${player.id}`),
      ),
    ),
    section("Play", "", h("div", "stack snug", preferenceSwitches())),
    section(
      "Devices",
      "",
      h(
        "ul",
        "lines",
        devices.map((device) => deviceLine(session, device)),
      ),
      button("Link a device", () => linkDevice(session)),
    ),
    section(
      "Recovery key",
      "It restores your account if you lose every device.",
      button(has_recovery_key ? "Replace the key" : "Make a key", () => makeRecoveryKey(session), "", {
        "data-key": "recovery",
      }),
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
  const page = h("div", "page narrow");
  await context.keepCurrent({
    load: async () => session.player && { player: session.player, owned: await session.link.ask("devices") },
    show: (facts) =>
      redraw(page, facts && [facts.player, facts.owned.devices, facts.owned.has_recovery_key], () =>
        facts ? signedIn(session, facts.player, facts.owned) : signedOut(session),
      ),
  });
  return page;
}
