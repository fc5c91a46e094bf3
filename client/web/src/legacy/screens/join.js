// Where an invite's link leads, and the only page that a members-only server shows to a stranger.

import { SITE, siteName } from "../../net/site";
import { inviteField, joinClub } from "../parts/club_list.js";
import { form, linkButton, notify, submit } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { codeForm, newNameField } from "../parts/naming.js";
import { go, reshow } from "../parts/navigation.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

/** For somebody who has a name on another device. The address stays, so they arrive where they were going. @param {ScreenContext} context */
function returning(context) {
  context.on("player", (elsewhere) => elsewhere && reshow());
  return h("section", "panel", codeForm(context.session, reshow));
}

/** @param {ScreenContext} context */
export function join(context) {
  const { session } = context;
  context.title("Join a club");
  const accept = async (/** @type {Record<string, string>} */ { name }) => {
    await session.signIn({ name });
    await joinClub(session, context.parts[0] ?? "", { replace: true });
  };
  return h(
    "div",
    "page narrow",
    h("h1", "", "You are invited to a club"),
    form(
      "panel stack",
      accept,
      h("p", "muted", "Its members play weekly events for a season table, and see when each other are online."),
      !session.player && newNameField(),
      h("div", "actions", linkButton("Not now", "#/", "quiet"), submit("Join the club")),
    ),
    !session.player && returning(context),
  );
}

/** @param {ScreenContext} context */
export function wayIn(context) {
  const { session } = context;
  const invited = context.name === "join";
  const register = async (/** @type {Record<string, string>} */ { name, invite }) => {
    await session.signIn({ name, invite });
    const joined = await session.link.ask("join_club", { invite }).catch((error) => {
      // The operator's own invite belongs to no club.
      if (error.code !== "not_found") notify(error.message);
    });
    if (invited || ["", "account"].includes(context.name)) go(joined ? `/c/${joined.club}` : "/", { replace: true });
    else reshow();
  };
  const about = invited
    ? "You are invited. Choose the name that the others will see."
    : "This server is for its members. Ask one of them for an invite.";
  return h(
    "div",
    "page narrow",
    h("h1", "", SITE.site_name ? h("bdi", "", siteName()) : "Members only"),
    form(
      "panel stack",
      register,
      h("p", "muted", about),
      newNameField(),
      inviteField(invited ? context.parts[0] : ""),
      h("div", "actions", submit("Join")),
    ),
    returning(context),
  );
}
