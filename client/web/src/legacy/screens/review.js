// One player's game again, with the moves that cost most, a way to try each again, and a win.

import { gameNamed } from "../../rules/games";
import { Position } from "../../rules/playback";
import { Table } from "../../table/table.js";
import { button, linkButton, messageOf, select, tabs } from "../parts/controls.js";
import { h, redraw, setText } from "../parts/dom.js";
import { MomentsChart } from "../parts/moments_chart.js";
import { go } from "../parts/navigation.js";
import { practise } from "../parts/practice.js";
import { stepButton, stepKeys } from "../parts/stepping.js";
import { counted, nameOf, spokenMove } from "../parts/wording.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */
/** @import {Board} from "../../rules/board" */

const WIN_EVERY_MS = 700;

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

/** @param {Protocol.Record} record @param {string} player */
function heading({ race, players }, player) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ event) =>
    go(`/review/${race}/${event.target.value}`, { replace: true });
  const whose = select(
    { "aria-label": "Whose game", onchange },
    players.map((row) => [row.player, nameOf(row)]),
    player,
  );
  return h(
    "header",
    "",
    h("h1", "", "Review"),
    players.length > 1 && whose,
    linkButton("Replay", `#/replay/${race}`, "small"),
  );
}

/** The two moves are keyed as their arrows are drawn. @param {Board} board @param {Protocol.Moment} moment */
const explanation = (board, { move, better, reason }) => [
  h("p", "", reason),
  h("p", "key mistaken", `Played: ${spokenMove(board, move)}`),
  h("p", "key advised", `Better: ${spokenMove(board, better)}`),
];

/** @param {ScreenContext} context */
export async function review(context) {
  context.title("Review");
  const [race = "", typed = ""] = context.parts;
  const { record } = await context.link.ask("record", { race });
  const game = gameNamed(record.game);
  const seat = seatOf(record, typed, context.me);
  const { player } = seat;
  const made = seat.moves.map(([, move]) => move);
  const [table, chart] = [new Table(game, "The board"), new MomentsChart(game, record.cards, seat)];
  const [choices, coach] = [h("div", "moments"), h("div", { class: "coach", role: "status" })];
  const [summary, wins, middle] = [h("p", "muted"), h("div", "actions"), h("div", "actions")];
  /** @type {Protocol.Review} */
  let found = { moments: [], line: null, player, summary: "Looking for the moves that cost most…" };
  // The board is `line` after `at` moves. The line is the game as it was played, or a win.
  let [line, at, running, answered] = [made, made.length, false, false];

  /** @param {Move[]} moves @param {number} count */
  const turnTo = (moves, count, run = false) => {
    [line, at] = [moves, Math.max(0, Math.min(count, moves.length))];
    running = run && at < line.length;
    draw();
  };
  const step = (/** @type {number} */ moves) => turnTo(line, at + moves);
  const playOrPause = () => turnTo(line, at < line.length ? at : 0, !running);
  const showWorst = () => turnTo(made, (found.moments[0]?.move_number ?? Infinity) - 1);
  const tryAgain = () => practise(context.session, game.name, { from_race: race, player, from_move: at + 1 });
  const showRescue = async () => {
    const { line_from, line: rest } = await context.link.ask("analyse", { race, player });
    if (!line_from) throw new Error("No win is known from any position of this game");
    turnTo([...made.slice(0, line_from - 1), ...rest], line_from - 1, true);
  };

  /** @param {Board} board */
  function commentary(board) {
    const next = at < line.length && `Move ${at + 1} of ${line.length}: ${spokenMove(board, line[at])}`;
    if (line !== made)
      return [h("p", "", `A win in ${counted(line.length, "move")}.`), h("p", "", next || "It is won.")];
    const end = `The game ended here, with ${board.progress} of ${game.goal}.`;
    return [h("p", "", next || end), !found.moments.length && h("p", "", found.summary)];
  }

  function winButtons() {
    const { line: win } = found;
    if (line !== made) return button("Back to the game", showWorst, "", { "data-key": "win" });
    if (!win) return answered && h("p", "muted", "No win is known for this deal.");
    return [
      button("Show me the win", () => turnTo(win, 0, true), "", { "data-key": "win" }),
      game.foundations && seat.status !== "won" && made.length > 0 && button("Show how to save it", showRescue),
    ];
  }

  function draw() {
    const { board } = new Position(game, record.cards, line.slice(0, at));
    const winning = line !== made;
    const moment = winning ? undefined : found.moments.find(({ move_number }) => move_number === at + 1);
    const advised = winning ? line[at] : moment?.better;
    table.show(board);
    table.mark([
      ...(moment ? [/** @type {const} */ ({ move: moment.move, kind: "mistaken" })] : []),
      ...(advised ? [/** @type {const} */ ({ move: advised, kind: "advised" })] : []),
    ]);
    chart.show(found.moments, winning ? null : at);
    coach.ariaLive = running ? "off" : "polite";
    redraw(coach, [at, winning, found], () => (moment ? explanation(board, moment) : commentary(board)));
    setText(summary, found.moments.length ? found.summary : "");
    redraw(choices, [found, moment], () => {
      const options = found.moments.map(
        ({ move_number }, n) => /** @type {[string, string]} */ ([`${move_number}`, `${n + 1} · Move ${move_number}`]),
      );
      const choose = (/** @type {string} */ number) => turnTo(made, Number(number) - 1);
      return options.length > 0 && tabs("The moves that cost most", options, `${moment?.move_number}`, choose);
    });
    redraw(wins, [winning, found, answered], winButtons);
    const won = board.progress === game.goal;
    redraw(middle, [winning, running, won], () =>
      winning
        ? button(running ? "Pause" : "Play", playOrPause, "primary", { "data-key": "toggle" })
        : button("Try again from here", tryAgain, "primary", { disabled: won }),
    );
  }

  draw();
  stepKeys(context, step, playOrPause);
  context.every(WIN_EVERY_MS, () => running && turnTo(line, at + 1, true));
  context.link.ask("review", { race, player }).then(
    (reply) => {
      [found, answered] = [reply, true];
      showWorst();
    },
    (error) => {
      found = { ...found, summary: `${messageOf(error)}. Reload the page to ask again.` };
      draw();
    },
  );
  return h(
    "div",
    "race-layout teaching review",
    h("aside", "side", heading(record, player), choices, coach),
    h("div", "board-area", table.element),
    h("div", "side more", chart.element, summary),
    h("div", "controls", h("div", "actions steps", stepButton(-1, step), middle, stepButton(1, step)), wins),
  );
}
