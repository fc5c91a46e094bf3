import { button } from "../parts/controls.js";
import { h } from "../parts/dom.js";

export { showRules } from "../../features/games";

export function startButton(room, kind = "") {
  const label = room.state.phase === "finished" ? "Start another race" : "Start now";
  return room.can("start") && button(label, () => room.start(), kind);
}

export const unratedNote = (why) => why && h("p", "muted unrated", h("strong", "", "Unrated."), ` ${why}.`);
