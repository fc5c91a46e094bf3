// What an overlay says in each phase of a room or a tournament. None of it holds a code.

import { siteName } from "../../net/site";
import { gameNamed } from "../../rules/games";
import { byMerit } from "../../rules/standings";
import { headline as finalHeadline } from "../parts/podium.js";
import { countdownText } from "../parts/times.js";
import { roundName } from "../parts/tournament_status.js";
import { dealName, formatName, pointsText, resultInWords } from "../parts/tournament_wording.js";
import { counted, ending, nameOf, noResult, raceTime, verdict } from "../parts/wording.js";
import { standingsOf } from "./race_layout.js";

/** @import {Coverage} from "../../net/coverage" */
/** @import {Race} from "../../net/race" */
/** @import {Room} from "../../net/room" */
/** @import {Tournament} from "../../net/tournament" */

/**
 * @typedef {Named & {rank: number | null, cells: (string | number)[], out?: boolean}} Line
 * @typedef {object} Story
 * @property {"waiting" | "countdown" | "race" | "result" | "break" | "finished"} phase
 * @property {string} title
 * @property {string} subtitle
 * @property {string[]} series The score of the whole room or tournament so far, in parts.
 * @property {[label: string, time: string] | null} clock
 * @property {[headline: string, detail: string] | null} news
 * @property {Standing[]} standings Of the latest race.
 * @property {{headings: string[], lines: Line[]}} table
 */

const MOST_IN_SERIES = 3;

/** @param {Race} race @returns {Pick<Story, "phase" | "clock" | "news">} */
function inPlay(race, counting = false) {
  const clock = /** @type {Story["clock"]} */ (["Time left", countdownText(race.timeLeft)]);
  if (!counting) return { phase: "race", clock, news: null };
  return {
    phase: "countdown",
    clock,
    news: [String(Math.ceil(race.startsIn / 1000) || "Go"), "The same cards for all"],
  };
}

/** @param {Room} room @param {Standing[]} standings @returns {Pick<Story, "phase" | "clock" | "news">} */
function roomPhase({ race, state, gone, running }, standings) {
  const next = gone ? "The room has closed" : state.waiting;
  if (race && running && !race.over) return inPlay(race, state.phase === "countdown");
  if (!race?.over || race.calledOff) return { phase: "waiting", clock: null, news: [next ?? "The match is off", ""] };
  const detail = [standings.length > 1 && !standings[0].unplayed && resultInWords(standings[0]), next]
    .filter(Boolean)
    .join(" · ");
  return { phase: "result", clock: null, news: [verdict(standings, race.game), detail] };
}

/** @param {Room} room @returns {Story} */
function roomStory(room) {
  const { state, race } = room;
  const standings = race ? standingsOf(race) : [];
  const stage = roomPhase(room, standings);
  const racing = stage.phase === "race" || stage.phase === "result";
  const winsOf = (/** @type {string} */ id) =>
    state.players.find((player) => player.id === id)?.wins ?? state.former_wins?.[id] ?? 0;
  const best = [...state.players].sort((a, b) => b.wins - a.wins).slice(0, MOST_IN_SERIES);
  const [one, other] = state.players;
  const duel = state.players.length === 2;
  const series = duel
    ? [nameOf(one), `${one.wins} – ${other.wins}`, nameOf(other)]
    : best.filter(({ wins }) => wins).flatMap((player) => [nameOf(player), String(player.wins)]);
  const number = state.races + (stage.phase === "result" && !room.running ? 0 : 1);
  const lines = racing
    ? standings.map((row) => ({
        ...row,
        cells: [...(row.unplayed ? ["", ""] : [row.score, raceTime(row.time_ms)]), ending(row), winsOf(row.player)],
      }))
    : state.players.map((player) => ({ ...player, rank: null, cells: [player.ready ? "Ready" : "", player.wins] }));
  return {
    ...stage,
    title: gameNamed(state.game).title,
    subtitle: `${siteName()} · ${state.tournament ? dealName(state) : `Race ${number}`}`,
    series: state.tournament ? [] : series,
    standings: racing ? standings : [],
    table: { headings: racing ? ["Cards", "Time", "", "Wins"] : ["", "Wins"], lines },
  };
}

/** Who did best in the round that has just ended. @param {Protocol.TournamentView} view @param {Standing[]} watched */
function roundWinner({ rows, total, round, deals, blind }, watched) {
  const results = rows.flatMap(({ name, rank, results }) => {
    const result = results[round - 1];
    return rank && result ? { ...result, name } : [];
  });
  // A view has only the top of a long table.
  const [best, second] = rows.length < total ? watched.filter((row) => !noResult(row)) : results.sort(byMerit);
  const { sealed } = deals[round - 1];
  if (!best || (blind && sealed)) return `Round ${round} is over`;
  if (second && !byMerit(best, second)) return `A tie in round ${round}`;
  return `${nameOf(best)} ${sealed ? "leads" : "wins"} round ${round}`;
}

/** @param {Tournament} tournament @param {Coverage} coverage @returns {Pick<Story, "phase" | "clock" | "news">} */
function tournamentPhase({ view, startsIn, closesIn }, { rooms, rows }) {
  const timer = (/** @type {string} */ label, /** @type {number | null} */ ms) =>
    /** @type {Story["clock"]} */ (ms === null ? null : [label, countdownText(ms)]);
  if (view.phase === "finished") {
    return { phase: "finished", clock: null, news: [finalHeadline({ ...view, mine: null }), view.name] };
  }
  if (view.phase === "waiting") {
    const news = /** @type {Story["news"]} */ (["Waiting for the start", `${counted(view.total, "player")} so far`]);
    return { phase: "waiting", clock: timer("Starts in", startsIn), news };
  }
  if (view.round_in_play) {
    const heat = rooms.find(({ running, race }) => running && !race?.over);
    if (heat?.race) return inPlay(heat.race, heat.state.phase === "countdown");
    return { phase: "race", clock: null, news: null };
  }
  if (view.round_to_come && view.round > 0) {
    const next = `${roundName(view, view.round + 1)} is next`;
    return { phase: "break", clock: timer("Next round in", startsIn), news: [roundWinner(view, rows), next] };
  }
  const state = view.closed ? "The last games are being played out" : "Deals are open to play";
  return { phase: "break", clock: timer("Closes in", closesIn), news: [state, "The table can still change"] };
}

/** @param {Tournament} tournament @param {Coverage} coverage @returns {Story} */
function tournamentStory(tournament, coverage) {
  const { view } = tournament;
  const { format, round, rows, total } = view;
  const [knockout, begun] = [format === "knockout", view.phase !== "waiting" && !view.called_off];
  const stage = tournamentPhase(tournament, coverage);
  const standing = (/** @type {Protocol.Entrant} */ { status, results, playing }) => {
    if (status === "out") return `out in round ${results.findLastIndex(Boolean) + 1}`;
    return status !== "entered" ? status : playing ? "playing" : "";
  };
  const lines = rows.map((row) => ({
    ...row,
    rank: begun ? row.rank : null,
    out: row.status !== "entered",
    cells: begun ? [standing(row), row.score, ...(knockout ? [] : [pointsText(row.points)])] : [],
  }));
  const leaders = rows.filter(({ rank, points }) => rank && points).slice(0, MOST_IN_SERIES);
  const left = rows.filter(({ status }) => status === "entered").length;
  // Those who are still in head the table, so a part of it that ends with somebody else has them all.
  const counts = stage.phase !== "finished" && begun && (rows.length === total || left < rows.length);
  const points = leaders.flatMap((row) => [nameOf(row), pointsText(row.points)]);
  const parts = [gameNamed(view.game).title, view.round_in_play ? roundName(view, round) : formatName(view)];
  return {
    ...stage,
    title: view.name,
    subtitle: parts.join(" · "),
    series: !knockout ? points : counts ? ["Still in", `${left} of ${total}`] : [],
    standings: stage.phase === "countdown" ? [] : coverage.rows,
    table: { headings: begun ? ["", "Total cards", ...(knockout ? [] : ["Points"])] : [], lines },
  };
}

/** @param {Coverage} coverage */
export const storyOf = (coverage) =>
  coverage.tournament ? tournamentStory(coverage.tournament, coverage) : roomStory(coverage.rooms[0]);
