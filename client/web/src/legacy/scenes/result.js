// The result of a race, and what can be done next.

import { absolute } from "../../net/site";
import { button, copyButton, linkButton, playerName } from "../parts/controls.js";
import { h, redraw } from "../parts/dom.js";
import { go } from "../parts/navigation.js";
import { practise } from "../parts/practice.js";
import { reportResult } from "../parts/reporting.js";
import { creditNote, resultTable } from "../parts/standings.js";
import { counted, ending, nameOf, verdict } from "../parts/wording.js";
import { dailyPlace } from "./daily_place.js";
import { standingsOf } from "./race_layout.js";
import { removalsButton } from "./removals.js";
import {
  getReady,
  lapsedNote,
  leaverWins,
  privateLinkNote,
  seatButton,
  startButton,
  unratedNote,
} from "./room_parts.js";

/** @import {Race} from "../../net/race" */
/** @import {Room} from "../../net/room" */

const MOST_IN_TALLY = 6;

/** @param {Room} room @param {string} label */
function searchButton(room, label, kind = "") {
  const search = async () => {
    go(`/quick/${room.state.game}`);
    await room.leave();
  };
  return room.me && room.state.quick && button(label, search, kind);
}

/** @param {Room} room @param {Race} race */
const actions = (room, race) => [
  room.can("ready") && button("Rematch", () => getReady(room), "primary"),
  !room.me && startButton(room, "primary"),
  seatButton(room),
  searchButton(room, "New rival"),
  linkButton("Replay", `#/replay/${race.id}`),
  linkButton("Review", `#/review/${race.id}`),
  copyButton("Copy challenge link", absolute(`replay/${race.id}`)),
  removalsButton(room),
];

/** @param {Room} room */
function tally(room) {
  const { races, players } = room.state;
  if (races < 2 || players.length + room.leavers.length > MOST_IN_TALLY) return null;
  const seated = players.map((player) => h("li", "", playerName(player), `: ${counted(player.wins, "win")}`));
  return h("ul", { class: "tally", "aria-label": "Wins in this room" }, seated, leaverWins(room));
}

/** Who is there for a rematch. @param {Room} room @param {Race} race */
function company(room, race) {
  if (room.gone) return h("p", "waiting", `${room.gone}.`);
  const people = room.state.players.filter((player) => !player.bot);
  const left = race.standings.filter((row) => !room.state.players.some(({ id }) => id === row.player));
  const line = (/** @type {string} */ label, /** @type {Named[]} */ players, /** @type {string} */ kind) => {
    const names = players.map((player, n) => [n > 0 && ", ", h("bdi", "", nameOf(player))]);
    return players.length > 0 && h("p", kind, `${label}: `, players.length > MOST_IN_TALLY ? players.length : names);
  };
  const [ready, away] = [people.filter((player) => player.ready), people.filter((player) => player.away)];
  return [line("Ready for a rematch", ready, "waiting"), line("Away", away, "muted"), line("Left", left, "muted")];
}

/** @param {Room} room @param {Race} race */
function practiceResult({ session }, { id, game, standings: [row] }) {
  const mine = row.player === session.player?.id;
  return [
    h(
      "div",
      { role: "alert" },
      h("h2", "", row.status === "won" ? "Solved" : verdict([row], game, session.player?.id)),
    ),
    h("p", "muted", "This was practice, so it counts for nothing."),
    h(
      "div",
      "actions",
      linkButton("Review", `#/review/${id}`, "primary"),
      mine && button("Practise a new deal", () => practise(session, game.name)),
      linkButton("Lessons", "#/lessons"),
    ),
  ];
}

/** @param {Room} room @param {Race} race */
function contents(room, race) {
  const [rows, me] = [standingsOf(race), room.session.player?.id];
  if (room.state.practice) return practiceResult(room, race);
  if (race.calledOff) {
    // A rival in a terminal can still ask for a rematch, and must not be left waiting unseen.
    const asked = room.can("ready") && room.state.players.some((player) => player.ready);
    return [
      h("div", { role: "alert" }, h("h2", "", "The match is off")),
      h("p", "muted", `${race.unrated}. It changes no rating, and is in nobody’s history.`),
      h(
        "div",
        "actions",
        searchButton(room, "Search again", "primary"),
        asked && button("Rematch", () => getReady(room)),
      ),
      asked && company(room, race),
    ];
  }
  return [
    h("div", { role: "alert" }, h("h2", "", verdict(rows, race.game, me))),
    h("div", "scroll", resultTable(rows, race.ratings, me)),
    creditNote(rows),
    !room.state.one_race && [
      // The buttons come before the lines that change, so that they do not move under a finger.
      h("div", "actions", actions(room, race)),
      lapsedNote(room),
      privateLinkNote(room),
      unratedNote(race.unrated),
      company(room, race),
      tally(room),
      race.ratings.length > 0 && h("p", "muted fine-print", race.game.competition.ratings),
    ],
    reportResult(room.session, rows, race.id),
  ];
}

/** It is empty until the race is over. @param {Room} room @param {Race} race @param {AbortSignal} signal */
export function resultPanel(room, race, signal) {
  const element = h("section", { class: "result", "aria-label": "Result" });
  /** @type {HTMLElement | undefined} */
  let place;
  const draw = () => {
    if (!race.over) return;
    const { session, state, gone } = room;
    if (state.daily) place ??= dailyPlace(session, race.game, state.daily, race.standings[0].player, signal);
    const facts = [
      standingsOf(race).map(nameOf),
      race.ratings,
      state.players,
      state.races,
      gone,
      session.player?.id,
      state.may,
      standingsOf(race).map(ending),
    ];
    redraw(element, facts, () => [contents(room, race), place]);
  };
  return { element, draw };
}
