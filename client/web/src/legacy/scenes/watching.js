// Other people's boards, with the result beside them once there is one.

import { hasStock } from "../../rules/games";
import { BoardGrid } from "../../table/board_grid.js";
import { button, linkButton } from "../parts/controls.js";
import { h, redraw } from "../parts/dom.js";
import { deskButton, isCaster } from "../parts/staff.js";
import { raceLayout } from "./race_layout.js";
import { removalsButton } from "./removals.js";
import { resultPanel } from "./result.js";
import { earlierResult, unratedNote } from "./room_parts.js";
import { streamButton } from "./streaming.js";
import { tournamentResultPanel } from "./tournament_result.js";

/** @import {Race} from "../../net/race" */
/** @import {Room} from "../../net/room" */

/** @param {Room} room @param {Race} race */
function caption(room, race) {
  if (isCaster(room)) return "You are a caster, so you see every card live. Keep this page off the stream.";
  if (room.state.daily) return "A daily’s cards stay hidden until its day is over.";
  if (room.state.tournament && !race.rivals.size) {
    const hidden = "Other people’s cards stay hidden while anybody can still play this deal.";
    return race.own ? `Your game is over, and the others play on. ${hidden}` : hidden;
  }
  const held = hasStock(race.game) && room.state.boards === "safe";
  const lag = held ? "Boards stop at the last card that every racer has drawn." : "";
  return race.own ? `Your race is run, and the others play on. ${lag}` : lag;
}

/** @param {Room} room @param {Race} race */
const claimOffer = (room, race) =>
  h(
    "div",
    "claim",
    button("Claim the result", () => room.session.link.ask("claim", { race: race.id }), "primary"),
    h(
      "p",
      { role: "status" },
      "Every person still in play is away. You can wait, or stop them at the scores that they have.",
    ),
  );

/** What is beside the standings until the race is over. @param {Room} room @param {Race} race */
const raceNotes = (room, race) => [
  room.state.can_claim && room.seated && race.mine && claimOffer(room, race),
  unratedNote(room.state.unrated),
  h("p", "muted fine-print", caption(room, race)),
  !race.mine && earlierResult(room, room.previous),
  room.can("remove") && h("div", "actions", removalsButton(room)),
];

/** @param {Room} room @param {Race} race */
function wayOut(room, race) {
  const { tournament } = room.state;
  const casting = [deskButton(room), !room.state.daily && streamButton(tournament ?? room.code, "roomy")];
  // Once a tournament's race is over, its result has the way back.
  if (tournament) return !race.over && [casting, linkButton("Back to the table", `#/t/${tournament}`)];
  if (room.gone) return linkButton("Back to the lobby", "#/");
  return [casting, (room.me || room.hosting) && button("Leave", () => room.leave())];
}

/**
 * The choice under "Follow" is kept in the address, so that it lasts through a rematch and a reload.
 * Returns a function that sets the menu to that choice, once the menu offers it.
 * @param {HTMLElement} chooser
 */
function keepFollowing(chooser) {
  const address = () => new URL(location.hash.slice(1), location.origin);
  let wanted = address().searchParams.get("follow");
  chooser.addEventListener("change", (event) => {
    const url = address();
    wanted = /** @type {HTMLSelectElement} */ (event.target).value;
    url.searchParams.set("follow", wanted);
    history.replaceState(history.state, "", `#${url.pathname}${url.search}`);
  });
  return () => {
    const menu = chooser.querySelector("select");
    if (!menu || menu.value === wanted) return;
    const option = [...menu.options].find(({ value }) => value === wanted);
    if (!option) return;
    option.selected = true;
    menu.dispatchEvent(new Event("change"));
  };
}

/** @param {Room} room @param {Race} race @param {AbortSignal} signal */
export function watchingScene(room, race, signal) {
  const boards = new BoardGrid(race.game);
  const follow = keepFollowing(boards.chooser);
  const result = (room.state.tournament ? tournamentResultPanel : resultPanel)(room, race, signal);
  const [notes, exit] = [h("div", "race-notes"), h("div", "actions")];
  const frame = raceLayout(room, race, boards.element, [boards.chooser, exit]);
  frame.element.classList.add("watching");
  frame.element.querySelector(".side")?.append(notes, result.element);
  const draw = () => {
    frame.draw();
    boards.show(race.rows, room.session.player?.id);
    follow();
    const { can_claim, may, unrated } = room.state;
    const facts = [
      race.over,
      can_claim,
      may,
      unrated,
      Boolean(race.mine),
      caption(room, race),
      room.previous?.standings,
    ];
    redraw(notes, facts, () => !race.over && raceNotes(room, race));
    redraw(exit, [room.gone, room.seated, race.over, room.state.may, room.hosting], () => wayOut(room, race));
    result.draw();
  };
  return { element: frame.element, draw };
}
