// Giving a club a tournament each week.

import { field, form, select, submit, tick } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { go } from "../parts/navigation.js";
import { tournamentFields, tournamentOptionsOf } from "../parts/tournament_form.js";
import { capital } from "../parts/wording.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/** @param {string} name @param {string[]} values @param {string} chosen */
const menu = (name, values, chosen) =>
  select(
    { name },
    values.map((value) => [value, capital(value).replaceAll("_", " ")]),
    chosen,
  );

/** @param {ScreenContext} context */
export async function newSchedule(context) {
  context.title("New weekly event");
  const { club, name } = await context.link.ask("club", { club: context.parts[0] ?? "" });
  const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([...Intl.supportedValuesOf("timeZone"), "UTC", ownZone])].sort();
  const { main, more } = tournamentFields(() => {});
  const create = async (/** @type {Record<string, string>} */ fields) => {
    const { weekday, time, zone } = fields;
    await context.session.schedule({
      ...tournamentOptionsOf(fields),
      club,
      weekday,
      time,
      zone,
      private: !("listed" in fields),
    });
    if (!context.signal.aborted) go(`/c/${club}`, { replace: true });
  };
  return h(
    "div",
    "page narrow",
    h("header", "", h("a", { href: `#/c/${club}` }, name), h("h1", "", "New weekly event")),
    form(
      "panel stack",
      create,
      main,
      h(
        "div",
        "pair",
        field("Every", menu("weekday", WEEKDAYS, "thursday")),
        field("At", h("input", { type: "time", name: "time", value: "19:30", required: true })),
      ),
      field("Time zone", menu("zone", zones, ownZone)),
      h("p", "note", "It keeps this local time across daylight saving. Each member is shown their own time."),
      tick("listed", "List it for everybody, though only members can enter", false),
      more,
      submit("Add the weekly event"),
    ),
  );
}
