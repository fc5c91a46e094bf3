// One lesson on the usual table. It is played and judged in the page.

import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { noteDone } from "../../net";
import { gameNamed, IllegalMove, LessonTry, spokenMove } from "../../rules";
import { type Mark, usePlayableTable } from "../../table";
import { classes, control, counted, Heading, useTitle } from "../../ui";
import { OwnBoard } from "../games";
import { useTicks } from "../replay";
import { practise } from "../starting";

const SHOW_EVERY_MS = 1500;
const HOW_TO_MOVE = "Drag a card, or tap it and then its place.";

/** `course` is the lessons of its game. */
export function Lesson({ lesson, course }: { lesson: Protocol.Lesson; course: Protocol.Lesson[] }) {
  useTitle(lesson.title);
  const game = gameNamed(lesson.game);
  // While `shown`, the moves are the solution's and not the player's, so they earn nothing.
  const state = useSignal({ attempt: new LessonTry(lesson), shown: false });
  const [refusal, refuse] = useState("");
  const [narration, narrate] = useState("");

  function advance(move: Move) {
    state.value.attempt.play(move);
    input.table.setOff(state.value.attempt.board); // The next tap or key is judged by the table, and may come before a redraw.
    state.value = { ...state.value };
    refuse("");
  }
  /** Whether the move was made. */
  function play(move: Move) {
    const { attempt, shown } = state.value;
    const { status } = attempt.judge();
    if (shown || status === "won") return false;
    if (status === "failed" && move !== "undo") {
      refuse(attempt.board.trail.length ? "Undo, or try again." : "Try again.");
      return false;
    }
    try {
      const spoken = spokenMove(attempt.board, move);
      advance(move);
      narrate(spoken);
      if (attempt.judge().status === "won") noteDone(lesson, attempt.used);
      return true;
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      refuse(error.message);
      return false;
    }
  }
  const input = usePlayableTable(game, { play: (moves) => moves.every(play), refuse, narrate, careful: true });
  function restart(shown: boolean) {
    state.value = { attempt: new LessonTry(lesson), shown };
    input.table.show(state.value.attempt.board);
    input.letGo();
    refuse("");
  }

  const { attempt, shown } = state.value;
  const { board, used } = attempt;
  const { status, text } = attempt.judge();
  const next = shown ? lesson.solution[used] : "";
  useTicks(Boolean(next) && SHOW_EVERY_MS, () => {
    const move = lesson.solution[attempt.used];
    if (move) advance(move);
  });
  const number = course.indexOf(lesson) + 1;
  const prompt = next ? spokenMove(board, next) : number === 1 && !attempt.moves.length && HOW_TO_MOVE;
  const [trying, won] = [!shown && status !== "won", !shown && status === "won"];
  const marks: Mark[] = next ? [{ move: next, kind: "advised" }] : [];
  const place = `${game.title} lesson ${number} of ${course.length}`;
  const stuck = shown || (trying && status !== "playing");
  return (
    <div class="race-layout lesson">
      <aside class="side">
        <Heading title={lesson.title} note={<a href="#/lessons">{place}</a>} />
        <p class={classes("coach", !shown && status)} role="status">
          {shown ? `${lesson.tip} ${next ? "" : lesson.moral}` : text || lesson.text}
        </p>
        <p class="goal">
          <span>
            <strong>Goal:</strong> {lesson.goal}
          </span>
          <span class="muted">
            {counted(used, "move")} · par {lesson.par}
          </span>
        </p>
      </aside>
      <OwnBoard input={input} board={board} marks={marks} message={refusal || prompt || null} narration={narration}>
        {trying && control("Undo", input.undo, "undo", { "aria-disabled": !board.trail.length })}
        {control(shown ? "Now you try" : "Try again", () => restart(false), stuck ? "primary" : "")}
        {trying && control("Show me", () => restart(true))}
        {won && course[number] && control("Next lesson", `#/lessons/${course[number].id}`, "primary")}
        {won && !course[number] && control("Practise a whole game", () => practise(game.name), "primary")}
      </OwnBoard>
    </div>
  );
}
