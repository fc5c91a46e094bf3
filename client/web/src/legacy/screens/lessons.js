// The list of lessons, or the one that the address names.

import { bestAt, noteOffered } from "../../net/lesson_progress";
import { gameNamed } from "../../rules/games";
import { loadLessons } from "../../rules/lessons";
import { button, linkButton } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { wayBack } from "../parts/lesson_offer.js";
import { practise } from "../parts/practice.js";
import { lessonScene } from "../scenes/lesson.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

/** @param {Protocol.Lesson} lesson @param {boolean} next Whether it is the first of its game that is not done. */
function lessonLine(lesson, next) {
  const [best, href] = [bestAt(lesson), `#/lessons/${lesson.id}`];
  const state = best ? `Done in ${best} moves, par ${lesson.par}` : `Par ${lesson.par}`;
  return h(
    "li",
    "",
    h("div", "", h("a", { href, class: "plain" }, h("strong", "", lesson.title)), h("span", "muted", state)),
    best > 0 && h("span", best > lesson.par ? "state" : "state ready", best > lesson.par ? "Done" : "At par"),
    linkButton(best ? "Again" : "Start", href, next ? "primary small" : "small"),
  );
}

/** @param {ScreenContext} context @param {Game} game @param {Protocol.Lesson[]} course */
function coursePanel({ session }, game, course) {
  const next = course.find((lesson) => !bestAt(lesson));
  const lines = course.map((lesson) => lessonLine(lesson, lesson === next));
  return h(
    "section",
    "panel",
    h("h2", "", game.title, " ", h("span", "muted", `${course.filter(bestAt).length} of ${course.length} done`)),
    h("p", "muted", `${game.summary}.`),
    h("ol", "lines", lines),
    button(`Practise ${game.title} with hints`, () => practise(session, game.name), next ? "" : "primary"),
  );
}

/** @param {ScreenContext} context */
export async function lessons(context) {
  const all = await loadLessons();
  noteOffered();
  const courseOf = (/** @type {string} */ game) => all.filter((lesson) => lesson.game === game);
  const [id] = context.parts;
  if (id) {
    const lesson = all.find((each) => each.id === id);
    if (!lesson) throw new Error(`There is no lesson “${id}”`);
    context.title(lesson.title);
    return lessonScene(context, lesson, courseOf(lesson.game));
  }
  context.title("Lessons");
  const games = [...new Set(all.map((lesson) => lesson.game))];
  const about = h("p", "muted", "Each teaches one idea in a few moves. Par is the fewest that reach its goal.");
  const panels = games.map((game) => coursePanel(context, gameNamed(game), courseOf(game)));
  return h(
    "div",
    "page",
    h("header", "heading", h("div", "", h("h1", "", "Lessons"), about), wayBack()),
    h("div", "columns", panels),
  );
}
