// Where a Chateau game was lost, and a line that would have won it.

import { linkButton, messageOf, select } from "../parts/controls.js";
import { h, setText } from "../parts/dom.js";
import { go } from "../parts/navigation.js";
import { stepButton, stepKeys } from "../parts/stepping.js";
import { counted, nameOf } from "../parts/wording.js";
import { cardLabel } from "../rules/cards.js";
import { gameNamed } from "../rules/games.js";
import { Position } from "../rules/playback.js";
import { Table } from "../table/table.js";

/** @import {Board} from "../rules/board.js" */
/** @import {ScreenContext} from "../parts/screen_context.js" */

/** `7♠ from pile 3 to pile 9` @param {Board} board Before the move. @param {Move} move */
function spoken(board, move) {
  const [source, target] = move.split("-");
  const card = target && board.cardsAt(source).at(-1);
  return card
    ? `${cardLabel(card)} from pile ${source} to ${target === "f" ? "a foundation" : `pile ${target}`}`
    : move;
}

/** @param {Protocol.Analysis} found @param {Board} board Where the line begins. */
function finding({ finding, move, move_number, line, line_from }, board) {
  if (finding === "won") return "This game was won.";
  if (finding === "unwinnable") return "This deal could not be won by any play.";
  const win = `Step through a win in ${counted(line.length, "move")}.`;
  if (finding === "winnable") return `The game could still be won when it ended. ${win}`;
  if (finding === "mistake")
    return `Move ${move_number} lost the game: ${spoken(board, move ?? "")}. This is the board before it. ${win}`;
  const known = line.length ? ` It could still be won after ${counted((line_from ?? 1) - 1, "move")}. ${win}` : "";
  return `The search could not tell at which move the game was lost.${known}`;
}

/**
 * The seat that an address means, by id or by name. If it names nobody, that is the visitor's own, or else the last.
 * @param {Protocol.Record} record @param {string} typed @param {string} [me]
 */
function seatOf({ players }, typed, me) {
  if (!typed) return players.find((row) => row.player === me) ?? players[players.length - 1];
  const folded = (/** @type {string} */ text) => text.normalize().toUpperCase().toLowerCase();
  const seat = players.find((row) => [row.player, folded(row.name)].includes(folded(typed)));
  if (!seat) throw new Error(`“${typed}” did not play in that race`);
  return seat;
}

/** @param {ScreenContext} context */
export async function analysis(context) {
  context.title("Analysis");
  const [race = "", typed = ""] = context.parts;
  const { record } = await context.link.ask("record", { race });
  const game = gameNamed(record.game);
  const { player, moves } = seatOf(record, typed, context.me);
  const made = moves.map(([, move]) => move);
  const table = new Table(game, "The board");
  const [verdict, next] = [
    h("p", { role: "status" }, "Searching…"),
    h("p", { class: "muted caption", "aria-live": "polite" }),
  ];
  let [before, line, at] = [made, /** @type {Move[]} */ ([]), 0];

  const step = (/** @type {number} */ moves) => {
    at = Math.max(0, Math.min(at + moves, line.length));
    const { board } = new Position(game, record.cards, [...before, ...line.slice(0, at)]);
    table.show(board);
    setText(next, at < line.length ? `Move ${at + 1} of ${line.length}: ${spoken(board, line[at])}` : "");
    return board;
  };
  const show = (/** @type {Protocol.Analysis} */ found) => {
    [before, line] = [made.slice(0, found.line_from ? found.line_from - 1 : undefined), found.line];
    setText(verdict, finding(found, step(0)));
  };
  step(0);
  stepKeys(context, step);
  context.link.ask("analyse", { race, player }).then(show, (error) => setText(verdict, messageOf(error)));

  const onchange = (/** @type {{target: HTMLSelectElement}} */ event) =>
    go(`/analysis/${race}/${event.target.value}`, { replace: true });
  const whose = select(
    { "aria-label": "Whose game", onchange },
    record.players.map((row) => [row.player, nameOf(row)]),
    player,
  );
  const side = h(
    "aside",
    "side",
    h("h1", "", "Analysis"),
    verdict,
    h("div", "actions", whose, linkButton("Replay", `#/replay/${race}`)),
  );
  return h(
    "div",
    "race-layout",
    side,
    h("div", "board-area", table.element),
    h("div", "controls", next, h("div", "actions", stepButton(-1, step), stepButton(1, step))),
  );
}
