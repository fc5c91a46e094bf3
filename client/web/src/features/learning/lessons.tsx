// The list of lessons, or the one that the address names.

import "./learning.css";
import { bestAt, noteOffered, useOpened, useWhileShown } from "../../net";
import { gameNamed, loadLessons } from "../../rules";
import { Button, classes, LinkButton, Pending, type Route, Trouble, useTitle } from "../../ui";
import { wayBack } from "../account";
import { practise } from "../starting";
import { Lesson } from "./lesson";

/** `next` marks the first lesson of its game that is not done. */
function LessonLine({ lesson, next }: { lesson: Protocol.Lesson; next: boolean }) {
  const [best, href] = [bestAt(lesson), `#/lessons/${lesson.id}`];
  return (
    <li>
      <div>
        <a href={href} class="plain">
          <strong>{lesson.title}</strong>
        </a>
        <span class="muted">{best ? `Done in ${best} moves, par ${lesson.par}` : `Par ${lesson.par}`}</span>
      </div>
      {best > 0 && (best > lesson.par ? <span class="state">Done</span> : <span class="state ready">At par</span>)}
      <LinkButton href={href} kind={classes(next && "primary", "small")}>
        {best ? "Again" : "Start"}
      </LinkButton>
    </li>
  );
}

function Course({ course }: { course: Protocol.Lesson[] }) {
  const game = gameNamed(course[0].game);
  const next = course.find((lesson) => !bestAt(lesson));
  return (
    <section class="panel">
      <h2>
        {game.title}{" "}
        <span class="muted">
          {course.filter(bestAt).length} of {course.length} done
        </span>
      </h2>
      <p class="muted">{game.summary}.</p>
      <ol class="lines">
        {course.map((lesson) => (
          <LessonLine lesson={lesson} next={lesson === next} />
        ))}
      </ol>
      <Button action={() => practise(game.name)} kind={next ? "" : "primary"}>
        Practise {game.title} with hints
      </Button>
    </section>
  );
}

function Courses({ courses }: { courses: Protocol.Lesson[][] }) {
  useTitle("Lessons");
  const back = wayBack();
  return (
    <div class="page">
      <header class="heading">
        <div>
          <h1>Lessons</h1>
          <p class="muted">Each teaches one idea in a few moves. Par is the fewest that reach its goal.</p>
        </div>
        {back && <LinkButton href={back}>Back to where you were</LinkButton>}
      </header>
      <div class="columns">
        {courses.map((course) => (
          <Course course={course} />
        ))}
      </div>
    </div>
  );
}

export function LessonsScreen({ parts: [id] }: Route) {
  const loaded = useOpened(loadLessons);
  useWhileShown(noteOffered);
  const all = loaded.value;
  if (!all) return <Pending of={loaded} />;
  const courseOf = (game: string) => all.filter((lesson) => lesson.game === game);
  if (!id) return <Courses courses={[...new Set(all.map((lesson) => lesson.game))].map(courseOf)} />;
  const lesson = all.find((each) => each.id === id);
  if (!lesson) return <Trouble message={`There is no lesson “${id}”`} />;
  return <Lesson lesson={lesson} course={courseOf(lesson.game)} />;
}
