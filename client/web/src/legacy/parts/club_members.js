// A club's members, and who of them is online.

import { button, confirmed, dialog, playerLink } from "./controls.js";
import { h } from "./dom.js";
import { go } from "./navigation.js";
import { localTime } from "./wording.js";

/** @import {Club} from "./club.js" */

const MEMBERS_AT_FIRST = 8;

/** @param {Club} club @param {Protocol.ClubMember} member */
function manage(club, { player, name, officer, since }) {
  dialog(name, (close) => {
    const toggle = async () => {
      await club.ask("set_officer", { player, officer: !officer });
      close();
    };
    const remove = async () => {
      const effect = "The invite link is replaced too, because they may know it. Their past results stay.";
      if (!(await confirmed(`Remove ${name} from the club?`, effect, "Remove them"))) return;
      await club.ask("remove_member", { player });
      close();
    };
    return [
      h("p", "muted", `A member since ${localTime(since)}. An officer can do everything that you can.`),
      h(
        "div",
        "actions",
        button("Cancel", close),
        button(officer ? "Make an ordinary member" : "Make an officer", toggle),
        player !== club.context.me && button("Remove", remove, "danger"),
      ),
    ];
  });
}

/** @param {Club} club @param {Protocol.ClubMember} member */
function memberLine(club, member) {
  const label = { "aria-label": `Manage ${member.name}`, "data-key": member.player };
  return h(
    "li",
    "",
    h("div", "", playerLink(member, club.context.me), member.officer && h("span", "muted", "Officer")),
    member.online && h("span", "live", member.racing ? "Racing" : "Online"),
    club.view.officer && button("⋯", () => manage(club, member), "quiet small", label),
  );
}

/** @param {Club} club */
async function leave({ view, context, code }) {
  const effect =
    view.members.length > 1
      ? "You will need an invite to come back."
      : "You are its last member, so the club ends for good.";
  if (!(await confirmed(`Leave ${view.name}?`, effect, "Leave"))) return;
  await context.link.ask("leave_club", { club: code });
  go("/", { replace: true });
}

/** Those who are online come first. @param {Club} club */
export function memberList(club) {
  const members = [...club.view.members].sort((a, b) => Number(b.online) - Number(a.online));
  const online = members.filter((member) => member.online).length;
  const { shown, more } = club.shortened("members", members, (_, n) => n < MEMBERS_AT_FIRST);
  return [
    h("h2", "", "Members ", h("span", "muted", `${online} of ${members.length} online`)),
    h(
      "ul",
      "lines",
      shown.map((member) => memberLine(club, member)),
    ),
    h(
      "div",
      "actions",
      more,
      button("Leave the club", () => leave(club), "small"),
    ),
  ];
}
