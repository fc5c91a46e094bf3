// Opening a room.

import { field, form, numberBox, select, submit, textBox, tick } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { chosenGame, gamePicker } from "../parts/game_picker.js";
import { go } from "../parts/navigation.js";
import { readyToBegin } from "../parts/one_race.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

/** @param {Record<string, string>} fields */
function dealOf({ deal, seed }) {
  if (deal === "seed") return { seed: seed.trim() };
  return deal === "shuffled" || deal === "winnable" ? { deal } : { grade: deal };
}

/** @param {ScreenContext} context */
export function create(context) {
  context.title("New room");
  const seedBox = textBox("seed", { disabled: true });
  const seed = field("Seed", seedBox);
  seed.hidden = true;
  const onchange = () => {
    seed.hidden = seedBox.disabled = deal.value !== "seed";
  };
  const deal = select({ name: "deal", onchange }, [
    ["winnable", "Winnable"],
    ["easy", "Winnable, easy"],
    ["medium", "Winnable, medium"],
    ["hard", "Winnable, hard"],
    ["shuffled", "A plain shuffle"],
    ["seed", "The shuffle of a seed"],
  ]);
  const open = async (/** @type {Record<string, string>} */ fields) => {
    if (!(await readyToBegin(context.session))) return;
    const room = await context.session.create({
      game: chosenGame().name,
      seats: Number(fields.seats),
      limit_s: Number(fields.minutes) * 60,
      sit: "sit" in fields,
      undo: "undo" in fields,
      private: !("listed" in fields),
      boards: "live" in fields ? "live" : "safe",
      ...dealOf(fields),
    });
    go(`/r/${room.code}`, { replace: true });
  };
  return h(
    "div",
    "page narrow",
    h("h1", "", "New room"),
    form(
      "panel stack",
      open,
      gamePicker(),
      h(
        "div",
        "pair",
        field("Seats", numberBox("seats", 2, 1, 100)),
        field("Time limit, minutes", numberBox("minutes", 15, 1, 1440)),
      ),
      field("Deal", deal),
      seed,
      tick("sit", "Take a seat myself (a host need not play)", true),
      tick("undo", "Allow undo", true),
      tick("listed", "List the room in the lobby", true),
      tick("live", "Show spectators every card at once (for shows and lessons)", false),
      submit("Create the room"),
    ),
  );
}
