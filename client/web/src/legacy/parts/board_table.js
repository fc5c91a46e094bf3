// A page of a leaderboard, and the rules that explain the figures of the competition.

import { GAMES } from "../../rules/games";
import { grid, playerLink } from "./controls.js";
import { h } from "./dom.js";
import { reportResult } from "./reporting.js";
import { raceTime } from "./wording.js";

/** @import {Session} from "../../net/session" */

/** The server's words for these topics, which are the same for every game. @param {(string | false)[]} topics */
export function explanations(...topics) {
  const [{ competition }] = GAMES.values();
  return topics.map((topic) => topic && h("p", "note", competition[topic]));
}

/** @param {Protocol.Leader} row */
const replayLink = (row) =>
  h("a", { href: `#/replay/${row.race}`, class: "replay-link", "aria-label": "Replay" }, h("span", "", "Replay"));

/** @param {Protocol.Leaderboard} page @param {Session} session @param {boolean} open Whether the day's records are. */
export function boardTable({ rows, period }, session, open) {
  const me = session.player?.id;
  if (!rows.length) return h("p", "empty", "Nobody is on this board.");
  const daily = period === "day";
  const name = (/** @type {Protocol.Leader} */ row) => [
    playerLink(row, me),
    row.flagged && [" ", h("span", "tag", "flagged")],
  ];
  const table = grid(
    rows,
    [
      ["#", "figure tight", (row) => row.rank],
      ["Player", "wide", name],
      daily && ["Cards", "figure", (row) => row.score],
      daily && ["Time", "figure", (row) => raceTime(row.time_ms ?? 0)],
      !daily && ["Played", "figure", (row) => row.played],
      !daily && ["Wins", "figure", (row) => row.wins],
      [period === "ratings" ? "Rating" : "Points", "figure", (row) => row.points],
      daily && open && ["", "", replayLink],
    ],
    (row) => row.player === me,
  );
  return h("div", "sheet", table, daily && reportResult(session, rows));
}
