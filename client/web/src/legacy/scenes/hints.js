// The Hint button of a practice game, its key, and what it says.

import { keyOf } from "../../table/keys.js";
import { button } from "../parts/controls.js";
import { h, setText } from "../parts/dom.js";

/** @import {Race} from "../../net/race" */
/** @import {Room} from "../../net/room" */
/** @import {OwnSeat} from "../../net/seat" */
/** @import {Table} from "../../table/table.js" */

const INVITATION = "There is no clock, and this game counts for nothing. Ask for a hint whenever you like.";

/** @param {Room} room @param {Race} race @param {OwnSeat} own @param {Table} table @param {AbortSignal} signal */
export function hints({ session }, race, own, table, signal) {
  const text = h("p", { class: "coach", role: "status" });
  /** The latest hint, with the move after which it was asked for. @type {(Protocol.Hint & {seq: number}) | undefined} */
  let latest;
  const ask = async () => {
    const { seq } = own;
    latest = { ...(await session.link.ask("hint", { race: race.id })), seq };
    session.changed();
  };
  const control = button("Hint", ask, "primary", { "aria-keyshortcuts": "H" });
  const press = (/** @type {KeyboardEvent} */ event) => {
    const other = event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog");
    if (!other && keyOf(event) === "h") control.click();
  };
  document.addEventListener("keydown", press, { signal });

  /** Returns the move that is advised now, if one is. */
  const draw = () => {
    const hint = latest?.seq === own.seq ? latest : null;
    setText(text, hint?.reason ?? INVITATION);
    text.classList.toggle("muted", !hint);
    table.mark(hint?.move ? [{ move: hint.move, kind: "advised" }] : []);
    return hint?.move;
  };
  return { text, control, draw };
}
