// Creating a tournament, which is a club's if the address names one.

import { field, form, notify, select, submit, tick } from "../parts/controls.js";
import { h, setText } from "../parts/dom.js";
import { named } from "../parts/naming.js";
import { go } from "../parts/navigation.js";
import { futureMoment, momentField } from "../parts/time_fields.js";
import { tournamentFields, tournamentOptionsOf } from "../parts/tournament_form.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

/** The first full hour that is at least half an hour away. */
function suggestedStart() {
  const moment = new Date(Date.now() + 90 * 60_000);
  moment.setMinutes(0, 0, 0);
  return moment;
}

/** @param {ScreenContext} context */
export async function newTournament(context) {
  const { session } = context;
  context.title("New tournament");
  const club = context.parts[0] ? await context.link.ask("club", { club: context.parts[0] }) : null;
  const start = momentField("Date and time", "start", suggestedStart());
  const showStart = () => {
    start.element.hidden = start.box.disabled = when.value !== "set";
  };
  const when = select({ onchange: showStart }, [
    ["", ""],
    ["set", "At a set time"],
  ]);
  showStart();
  const { main, more } = tournamentFields(({ format }) =>
    setText(when.options[0], format === "anytime" ? "At once" : "When I start it"),
  );
  const create = async (/** @type {Record<string, string>} */ fields) => {
    const starts_at = "start" in fields ? futureMoment(fields.start) : null;
    if (!(await named(session))) return;
    const options = { ...tournamentOptionsOf(fields), starts_at, club: club?.club, private: !("listed" in fields) };
    const tournament = await session.createTournament(options);
    // The tournament exists by now, so its page opens even if there is no seat for the organiser.
    if ("playing" in fields) await session.link.ask("enter", { tournament }).catch((error) => notify(error.message));
    if (!context.signal.aborted) go(`/t/${tournament}`, { replace: true });
  };
  return h(
    "div",
    "page narrow",
    h("header", "", club && h("a", { href: `#/c/${club.club}` }, club.name), h("h1", "", "New tournament")),
    club && h("p", "muted", "Only the club’s members can enter, and it counts for the season."),
    form(
      "panel stack",
      create,
      main,
      field("Starts", when),
      start.element,
      tick("playing", "I am playing too", true),
      tick("listed", "List it for everybody", !club),
      more,
      submit("Create the tournament"),
    ),
  );
}
