// One lesson on the usual table. It is played and judged in the page.

import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { noteDone } from "../../net";
import { gameNamed, IllegalMove, LessonTry, spokenMove } from "../../rules";
import { PlayableBoard, usePlayableTable } from "../../table";
import { Button, classes, counted, LinkButton, useTitle } from "../../ui";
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
    state.value = { ...state.value };
    refuse("");
  }
  function play(move: Move) {
    const { attempt, shown } = state.value;
    const { status } = attempt.judge();
    if (shown || status === "won") return;
    if (status === "failed" && move !== "undo")
      return refuse(attempt.board.trail.length ? "Undo, or try again." : "Try again.");
    try {
      const spoken = spokenMove(attempt.board, move);
      advance(move);
      narrate(spoken);
      if (attempt.judge().status === "won") noteDone(lesson, attempt.used);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      refuse(error.message);
    }
  }
  const input = usePlayableTable(game, { play, refuse, narrate });
  function restart(shown: boolean) {
    state.value = { attempt: new LessonTry(lesson), shown };
    input.hold(null);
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
  return (
    <div class="race-layout lesson">
      <aside class="side">
        <header>
          <div>
            <h1>{lesson.title}</h1>
            <a href="#/lessons" class="muted">
              {game.title} lesson {number} of {course.length}
            </a>
          </div>
        </header>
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
      <div class="board-area">
        <PlayableBoard input={input} board={board} marks={next ? [{ move: next, kind: "advised" }] : []} />
      </div>
      <div class="controls">
        <p class="message" role="status">
          {refusal || prompt || null}
        </p>
        <p class="unseen" aria-live="polite">
          {narration}
        </p>
        <div class="actions">
          {trying && (
            <Button action={() => input.play("undo")} aria-disabled={!board.trail.length}>
              Undo
            </Button>
          )}
          <Button action={() => restart(false)} kind={shown || (trying && status !== "playing") ? "primary" : ""}>
            {shown ? "Now you try" : "Try again"}
          </Button>
          {trying && <Button action={() => restart(true)}>Show me</Button>}
          {won && course[number] && (
            <LinkButton href={`#/lessons/${course[number].id}`} kind="primary">
              Next lesson
            </LinkButton>
          )}
          {won && !course[number] && (
            <Button action={() => practise(game.name)} kind="primary">
              Practise a whole game
            </Button>
          )}
        </div>
      </div>
    </div>
  );
}
