// The house bots' results on a daily, as marks to beat.

import { byMerit } from "../../rules/standings";
import { grid, playerName } from "./controls.js";
import { h } from "./dom.js";
import { raceTime } from "./wording.js";

/** @param {Protocol.DailyStatus} status */
export function botMarks({ marks, mine }) {
  const own = mine && { score: mine.score ?? 0, time_ms: mine.time_ms ?? 0 };
  const name = (/** @type {Protocol.BotMark} */ mark) => [
    playerName({ name: mark.name, bot: true }),
    own && byMerit(own, mark) < 0 && [" ", h("span", "tag beaten", "beaten")],
  ];
  const table = grid(marks.toSorted(byMerit), [
    ["Marks to beat", "wide", name],
    ["Cards", "figure", (mark) => mark.score],
    ["Time", "figure", (mark) => raceTime(mark.time_ms)],
    ["Points", "figure", (mark) => mark.points],
  ]);
  return (
    marks.length > 0 &&
    h("div", "sheet marks-to-beat", table, h("p", "note", "The house bots take no rank from anybody."))
  );
}
