// Keeping somebody out of a room by name, and letting them back in.

import { button, dialog, form, playerName, submit, textBox } from "../parts/controls.js";
import { h, redraw } from "../parts/dom.js";
import { nameOf } from "../parts/wording.js";

/** @import {Room} from "../../net/room" */

/** The items of a list, for whoever can take a removal back. @param {Room} room */
export function removedLines(room) {
  const line = (/** @type {Protocol.Official} */ { player, name }) =>
    h(
      "li",
      "",
      h("div", "", playerName({ name, bot: false }), h("span", "muted", "removed")),
      button("Let back in", () => room.ask("remove", { player, removed: false }), "quiet small", {
        "aria-label": `Let ${nameOf({ name })} back in`,
      }),
    );
  return room.can("remove") && room.state.removed?.map(line);
}

/** @param {Room} room */
async function openRemovals(room) {
  const list = h("ul", "lines");
  const draw = () => redraw(list, [room.state.removed], () => removedLines(room));
  const box = textBox("name", { placeholder: "A name", "aria-label": "Who to keep out" });
  const remove = async () => {
    await room.ask("remove", { player: box.value.trim() });
    box.value = "";
  };
  draw();
  room.session.addEventListener("change", draw);
  await dialog("Keep somebody out", (close) => [
    h("p", "muted", "A player or a spectator whom you remove cannot sit or chat here, or watch a private room."),
    list,
    form("inline", remove, box, submit("Remove", "")),
    h("div", "actions", button("Done", close, "primary")),
  ]);
  room.session.removeEventListener("change", draw);
}

/** @param {Room} room */
export const removalsButton = (room) =>
  room.can("remove") && !room.state.practice && button("Keep out…", () => openRemovals(room), "small");
