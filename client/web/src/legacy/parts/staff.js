// The casters and officials of a room or a tournament: who they are, and appointing them.

import { button, dialog, form, linkButton, playerName, select, submit, textBox } from "./controls.js";
import { h, redraw } from "./dom.js";

/** @import {Room} from "../../net/room" */
/** @import {Tournament} from "../../net/tournament" */

/** @param {Protocol.Official[]} people */
export const namesOf = (people) => people.map(({ name }, n) => [n > 0 && ", ", h("bdi", "", name)]);

/** Every player is told who sees their cards. @param {Room | Tournament} venue */
export function castersNote({ staff: { casters = [] } }) {
  const verb = casters.length > 1 ? "see" : "sees";
  return casters.length > 0 && h("p", "note", "Cast by ", namesOf(casters), `, who ${verb} every board live.`);
}

/** @param {Room | Tournament} venue */
export const isCaster = ({ staff, session }) =>
  Boolean(staff.casters?.some(({ player }) => player === session.player?.id));

/** A tournament has one desk for all its rooms. @param {Room | Tournament} venue */
export const deskButton = (venue) =>
  venue.can("set_overlay") && linkButton("Caster’s desk", `#/desk/${venue.staff.tournament ?? venue.code}`, "small");

/** @param {Room | Tournament} venue */
async function openStaff(venue) {
  const list = h("ul", "lines");
  const line = (/** @type {Protocol.Official} */ { player, name }, /** @type {string} */ role) =>
    h(
      "li",
      "",
      h("div", "", playerName({ name, bot: false }), h("span", "muted", role)),
      button("Remove", () => venue.ask("appoint", { player, role: null }), "quiet small", {
        "aria-label": `Remove ${name}`,
      }),
    );
  const draw = () => {
    const { casters = [], officials = [] } = venue.staff;
    redraw(list, [casters, officials], () => [
      casters.map((person) => line(person, "caster")),
      officials.map((person) => line(person, "official")),
    ]);
  };
  const box = textBox("name", { placeholder: "A player’s name", "aria-label": "Player to appoint" });
  const roles = select({ name: "role", "aria-label": "Role" }, [
    ["caster", "Caster"],
    ["official", "Official"],
  ]);
  const add = async () => {
    await venue.ask("appoint", { player: box.value.trim(), role: roles.value });
    box.value = "";
  };
  draw();
  venue.session.addEventListener("change", draw);
  await dialog("Casters and officials", (close) => [
    h("p", "muted", "A caster sees every board live, and cannot play. If you are not playing, it can be you."),
    h("p", "muted", "An official has all your controls but this one, and sees no more cards than anybody else."),
    list,
    form("inline appointing", add, box, roles, submit("Appoint", "")),
    h("div", "actions", button("Done", close, "primary")),
  ]);
  venue.session.removeEventListener("change", draw);
}

/** @param {Room | Tournament} venue */
export const staffButton = (venue) =>
  venue.can("appoint") && button("Casters and officials", () => openStaff(venue), "small");
