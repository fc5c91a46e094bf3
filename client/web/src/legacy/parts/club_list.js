// The home page's clubs: the player's own, and the ways to join or start one.

import { SITE } from "../../net/site";
import { button, field, formDialog, submit, textBox } from "./controls.js";
import { h, redraw } from "./dom.js";
import { named } from "./naming.js";
import { go } from "./navigation.js";
import { nameField } from "./tournament_form.js";
import { lineOf } from "./tournament_list.js";
import { counted } from "./wording.js";

/** @import {Session} from "../../net/session" */
/** @import {ScreenContext} from "./screen_context.js" */

/** @param {string | undefined} value */
export const inviteField = (value) =>
  field("Invite link or code", textBox("invite", { value, autocapitalize: "none" }));

/** Rejects with Refused. @param {Session} session @param {string} invite */
export async function joinClub({ link }, invite, { replace = false } = {}) {
  go(`/c/${(await link.ask("join_club", { invite })).club}`, { replace });
}

/** @param {Session} session */
async function askForInvite(session) {
  if (await named(session))
    formDialog("Join a club", submit("Join"), ({ invite }) => joinClub(session, invite), inviteField(""));
}

/** @param {Session} session */
async function startClub(session) {
  if (!(await named(session))) return;
  formDialog(
    "Start a club",
    submit("Create the club"),
    async ({ name }) => go(`/c/${await session.createClub(name)}`),
    h("p", "muted", "You become its first officer, and get a link that invites the others."),
    nameField(""),
  );
}

/** @param {Protocol.ClubSummary} summary */
function clubLine({ club, name, members, next }) {
  const event = next && lineOf(next);
  return {
    club,
    name,
    event: event ? `${event.name} · ${event.standing}` : "No event is open for entry",
    facts: `${counted(members, "member")}${next?.status === "entered" ? " · You are in" : ""}`,
  };
}

/** Resolves to two elements that keep themselves current. The first is for a player who has clubs, and the second for one who has none. @param {ScreenContext} context */
export async function clubPanels(context) {
  const { session } = context;
  const [own, offer] = [h("section", "panel"), h("section", "panel")];
  const heading = (/** @type {string} */ title, /** @type {boolean} */ mayStart) =>
    h(
      "header",
      "heading",
      h("h2", "", title),
      h(
        "div",
        "actions",
        button("Join a club", () => askForInvite(session), "small"),
        mayStart && button("Start a club", () => startClub(session), "small"),
      ),
    );
  const item = (/** @type {ReturnType<typeof clubLine>} */ { club, name, event, facts }) =>
    h(
      "li",
      "",
      h("div", "", h("strong", "", name), h("span", "", event), h("span", "muted", facts)),
      h("a", { class: "button small primary", href: `#/c/${club}`, "aria-label": `Open: ${name}` }, "Open"),
    );
  const show = (/** @type {Protocol.ClubSummary[]} */ clubs) => {
    const lines = clubs.map(clubLine);
    const mayStart = session.moderator || !SITE.members_only;
    redraw(
      own,
      [lines, mayStart],
      () => lines.length > 0 && [heading("Your clubs", mayStart), h("ul", "lines", lines.map(item))],
    );
    // The button is there for everybody, since a moderator who was just appointed is not yet known to be one.
    const pitch = [
      "A club has a weekly event, a season table and a daily board of its own.",
      !mayStart && " Only a moderator can start one here.",
    ];
    redraw(offer, [lines.length, mayStart], () => !lines.length && [heading("Clubs", true), h("p", "muted", pitch)]);
  };
  const load = async () => (session.player ? (await context.link.ask("clubs")).clubs : []);
  // The rest of the lobby works without this list.
  await context.keepCurrent({ load, show }).catch(() => {});
  return { own, offer };
}
