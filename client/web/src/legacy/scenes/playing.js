// The countdown, and one's own board.

import { IllegalMove } from "../../rules/board";
import { cardName, FACE_DOWN } from "../../rules/cards";
import { allowDragging } from "../../table/drag.js";
import { MoveInput } from "../../table/move_input.js";
import { preferenceSwitches, preferred } from "../../table/preferences.js";
import { Table } from "../../table/table.js";
import { button, confirmed, notify, playerName } from "../parts/controls.js";
import { h, setText } from "../parts/dom.js";
import { rulesDialog } from "../parts/help.js";
import { dealName } from "../parts/tournament_wording.js";
import { counted } from "../parts/wording.js";
import { hints } from "./hints.js";
import { idleWarning } from "./idle_warning.js";
import { raceLayout } from "./race_layout.js";

/** @import {Refused} from "../../net/link" */
/** @import {Race} from "../../net/race" */
/** @import {Room} from "../../net/room" */
/** @import {OwnSeat} from "../../net/seat" */

const HOME_EVERY_MS = 70;

/** @param {Room} room @param {Race} race */
export function countdownScene(room, race) {
  const number = h("p", { class: "number", role: "timer", "aria-live": "assertive" });
  const { players } = room.state;
  const who =
    players.length > 4
      ? counted(players.length, "player")
      : players.map((player, n) => [n > 0 && h("span", "muted", "vs"), playerName(player)]);
  const element = h(
    "div",
    "countdown",
    room.state.tournament && h("p", "eyebrow", dealName(room.state)),
    h("h1", "", race.game.title),
    h("p", "versus", who),
    number,
    h("p", "muted", `${race.game.summary}.`),
  );
  return { element, draw: () => setText(number, String(Math.ceil(race.startsIn / 1000) || "Go")) };
}

/** What the player should know about a position that leads nowhere. @param {Race} race @param {OwnSeat} own */
function advice(race, own) {
  if (own.confirmed.state.stuck) return "No move is left. Undo, or stop here.";
  if (race.deadEnd === "final") return "No moves can raise your score now. You can stop: your score stands.";
  return race.deadEnd ? "No moves from here can raise your score. Undo, or stop." : "";
}

/** @param {OwnSeat} own */
const delay = ({ overdue }) => (overdue ? `The server is not answering: ${counted(overdue, "move")} waiting.` : "");

/** @param {number} count @param {string} reason */
export const tellOfLostMoves = (count, reason) =>
  notify(`Your last ${count === 1 ? "move" : `${count} moves`} did not count. ${reason}`);

/** @param {Game} game */
const help = (game) => rulesDialog(game, h("div", "stack snug", preferenceSwitches(game)));

/** @param {Room} room @param {Race} race @param {OwnSeat} own @param {AbortSignal} signal */
export function playingScene(room, race, own, signal) {
  const table = new Table(race.game, "Your board", true);
  const message = h("p", { class: "message", role: "status" });
  const narration = h("p", { class: "unseen", "aria-live": "polite" });
  const idling = idleWarning(room, race, own);
  let [refusal, homeTimer, drawing, toldOfLoss] = ["", 0, false, false];

  /** @param {string} reason */
  const refuse = (reason) => {
    refusal = reason;
    draw();
  };
  /** @param {Refused} refused */
  const turnedDown = (refused) => {
    // A notice outlasts this scene, and the first refusal of a batch is the one that has the reason.
    if (own.overdue && !toldOfLoss) tellOfLostMoves(own.overdue, refused.message);
    toldOfLoss = own.overdue > 1;
    if (refused.code !== "not_playing") refuse(refused.message);
  };
  /** @param {Move} move */
  const play = (move) => {
    clearTimeout(homeTimer);
    try {
      own.play(move, turnedDown);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      return refuse(error.message);
    }
    const [, card] = own.shown.trail.at(-1) ?? [];
    const [, target] = move.split("-");
    if (card && target)
      narration.textContent = `${cardName(card)} to ${target === "f" ? "a foundation" : `pile ${target}`}`;
    else narration.textContent = { undo: "Undone", redeal: "Waste turned over" }[move] ?? "";
    [refusal, drawing] = ["", move === "draw"];
    draw();
    // Not after an undo, which would only be made again.
    if (move !== "undo") homeTimer = setTimeout(sendHome, HOME_EVERY_MS);
  };
  const sendHome = () => {
    const move = preferred("autoHome") && race.playing && !signal.aborted && own.shown.safeMove();
    // It waits while a card is picked up, or that card could go before the player has said where.
    if (move && input.held) homeTimer = setTimeout(sendHome, HOME_EVERY_MS);
    else if (move) play(move);
  };
  const input = new MoveInput(table, { play, refuse, narrate: (text) => setText(narration, text) }, signal);
  allowDragging(table, input);

  const coach = room.state.practice ? hints(room, race, own, table, signal) : null;
  const stop = async () => {
    const outcome = coach
      ? "You can then review this game."
      : "Your score stands, and you cannot play on in this race.";
    const sure = advice(race, own) || (await confirmed("Stop here?", outcome, "Stop"));
    if (!sure) return;
    await room.session.link.ask("done", { race: race.id });
  };
  const undo = button("Undo", () => input.play("undo"));
  const buttons = h(
    "div",
    "actions",
    coach?.control,
    room.state.undo && undo,
    button("Help", () => help(race.game)),
    button("Stop", stop),
  );
  const frame = raceLayout(room, race, table.element, [message, narration, buttons]);
  if (coach) frame.element.querySelector(".side")?.append(coach.text);

  function draw() {
    frame.draw();
    table.show(own.shown);
    input.refresh();
    undo.classList.toggle("advised", coach?.draw() === "undo");
    undo.ariaDisabled = String(!own.canUndo);
    setText(message, delay(own) || idling() || refusal || advice(race, own));
    const top = own.shown.waste.at(-1);
    if (drawing && top && top !== FACE_DOWN) [narration.textContent, drawing] = [`Drew ${cardName(top)}`, false];
  }
  signal.addEventListener("abort", () => {
    for (const open of document.querySelectorAll("dialog")) open.close();
  });
  return { element: frame.element, draw };
}
