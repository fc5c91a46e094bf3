// One lesson on the usual table. It is played and judged in the page.

import { noteDone } from "../../net/lesson_progress";
import { IllegalMove } from "../../rules/board";
import { LessonTry } from "../../rules/lessons";
import { allowDragging } from "../../table/drag.js";
import { MoveInput } from "../../table/move_input.js";
import { Table } from "../../table/table.js";
import { button, linkButton } from "../parts/controls.js";
import { h, redraw, setText } from "../parts/dom.js";
import { practise } from "../parts/practice.js";
import { counted, spokenMove } from "../parts/wording.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

const SHOW_EVERY_MS = 1500;
const HOW_TO_MOVE = "Drag a card, or tap it and then its place.";

/** @param {ScreenContext} context @param {Protocol.Lesson} lesson @param {Protocol.Lesson[]} course Its game's lessons. */
export function lessonScene(context, lesson, course) {
  let attempt = new LessonTry(lesson);
  // While `shown`, the moves are the solution's and not the player's, so they earn nothing.
  let [shown, timer] = [false, 0];
  const { game } = attempt.board;
  const number = course.indexOf(lesson) + 1;
  const table = new Table(game, "Your board", true);
  const [coach, message] = [h("p", { role: "status" }), h("p", { class: "message", role: "status" })];
  const [count, buttons, narration] = [
    h("span", "muted"),
    h("div", "actions"),
    h("p", { class: "unseen", "aria-live": "polite" }),
  ];

  /** @param {string} reason */
  const refuse = (reason) => setText(message, reason);
  /** @param {Move} move */
  const play = (move) => {
    const { status } = attempt.judge();
    if (shown || status === "won") return;
    if (status === "failed" && move !== "undo")
      return refuse(attempt.board.trail.length ? "Undo, or try again." : "Try again.");
    try {
      const spoken = spokenMove(attempt.board, move);
      attempt.play(move);
      setText(narration, spoken);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      return refuse(error.message);
    }
    if (attempt.judge().status === "won") noteDone(lesson, attempt.used);
    draw();
  };
  const input = new MoveInput(table, { play, refuse, narrate: (text) => setText(narration, text) }, context.signal);
  allowDragging(table, input);

  const showNext = () => {
    attempt.play(lesson.solution[attempt.used]);
    if (attempt.used === lesson.solution.length) clearInterval(timer);
    draw();
  };
  /** @param {boolean} showing */
  const restart = (showing) => {
    clearInterval(timer);
    [attempt, shown, timer] = [new LessonTry(lesson), showing, showing ? setInterval(showNext, SHOW_EVERY_MS) : 0];
    input.hold(null);
    draw();
  };
  context.atEnd(() => clearInterval(timer));

  /** @param {string} status */
  function actions(status) {
    const again = (/** @type {string} */ label, kind = "") =>
      button(label, () => restart(false), kind, { "data-key": "again" });
    if (shown) return again("Now you try", "primary");
    if (status !== "won") {
      const undo = button("Undo", () => input.play("undo"), "", { "aria-disabled": !attempt.board.trail.length });
      return [undo, again("Try again", status === "playing" ? "" : "primary"), button("Show me", () => restart(true))];
    }
    const onward = course[number]
      ? linkButton("Next lesson", `#/lessons/${course[number].id}`, "primary")
      : button("Practise a whole game", () => practise(context.session, game.name), "primary");
    return [again("Try again"), onward];
  }

  function draw() {
    const { board, used } = attempt;
    const { status, text } = attempt.judge();
    const next = shown && lesson.solution[used];
    table.show(board);
    table.mark(next ? [{ move: next, kind: "advised" }] : []);
    input.refresh();
    coach.className = `coach ${shown ? "" : status}`;
    setText(coach, shown ? `${lesson.tip} ${next ? "" : lesson.moral}` : text || lesson.text);
    setText(count, `${counted(used, "move")} · par ${lesson.par}`);
    setText(message, next ? spokenMove(board, next) : number === 1 && !attempt.moves.length ? HOW_TO_MOVE : "");
    redraw(buttons, [shown, status, board.trail.length > 0], () => actions(status));
  }
  draw();

  const where = h("a", { href: "#/lessons", class: "muted" }, `${game.title} lesson ${number} of ${course.length}`);
  const goal = h("p", "goal", h("span", "", h("strong", "", "Goal:"), ` ${lesson.goal}`), count);
  return h(
    "div",
    "race-layout teaching lesson",
    h("aside", "side", h("header", "", h("div", "", h("h1", "", lesson.title), where)), coach, goal),
    h("div", "board-area", table.element),
    h("div", "controls", message, narration, buttons),
  );
}
