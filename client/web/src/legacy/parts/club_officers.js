// The controls of a club's officers. Those for one member or one week are beside that member or week.

import { absolute, SITE } from "../../net/site";
import { button, confirmed, field, formDialog, linkButton, numberBox, submit } from "./controls.js";
import { h } from "./dom.js";
import { linkBox } from "./sharing.js";
import { nameField } from "./tournament_form.js";

/** @import {Club} from "./club.js" */

/** @param {Club} club */
async function openSettings(club) {
  // The number is the current season's, so that is the one to read.
  club.season = null;
  await club.load();
  const { name, season } = club.view;
  formDialog(
    "The club’s settings",
    submit("Save"),
    (fields) => club.ask("edit_club", { name: fields.name, best: Number(fields.best) }),
    nameField(name),
    field(
      "How many of each member’s best tournaments count this season, or 0 for all",
      numberBox("best", season.best ?? 0, 0, 1000),
    ),
  );
}

/** @param {Club} club */
async function newSeason(club) {
  const season = club.view.seasons + 1;
  const effect = `The table of season ${season - 1} becomes final and stays readable. Everybody starts again from 0.`;
  if (!(await confirmed(`Start season ${season}?`, effect, "Start it", "primary"))) return;
  club.season = null;
  await club.ask("new_season", { season });
}

/** @param {Club} club */
async function replaceInvite(club) {
  const effect = "The present link and its QR code stop working. Everybody who has joined stays.";
  if (await confirmed("Replace the invite?", effect, "Replace")) await club.ask("new_invite");
}

/** @param {Club} club */
export function officersControls(club) {
  const { code, view, context } = club;
  const note = `Whoever has this link can join the club${SITE.members_only ? " and this server" : ""}.`;
  return [
    h(
      "div",
      "stack snug",
      h("h2", "", "You are an officer"),
      h(
        "div",
        "actions",
        linkButton("Add a weekly event", `#/new-schedule/${code}`, view.schedules.length ? "small" : "primary small"),
        linkButton("Hold a tournament", `#/new-tournament/${code}`, "small"),
        button("New season", () => newSeason(club), "small"),
        button("Settings", () => openSettings(club), "small"),
        button("Replace the invite", () => replaceInvite(club), "small"),
      ),
    ),
    linkBox(context.link, absolute(`join/${view.invite}`), { note, text: `Join ${view.name}` }),
  ];
}
