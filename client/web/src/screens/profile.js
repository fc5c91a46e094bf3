// A player's bests, ratings, streaks, rivals and past races.

import { explanations } from "../parts/board_table.js";
import { grid, linkButton, playerName } from "../parts/controls.js";
import { h, redraw } from "../parts/dom.js";
import { progressCharts, rivalsPanel } from "../parts/progress.js";
import { reportName } from "../parts/reporting.js";
import { keyReminder } from "../parts/secrets.js";
import { capital, counted, dayName, localTime, ordinal, raceTime, signed } from "../parts/wording.js";
import { gameNamed } from "../rules/games.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

/** @param {Protocol.GameProfile} profile */
function gamePanel(profile) {
  const { game: name, played, solved, best, rating, streak, longest_streak, wins, losses, ties } = profile;
  const game = gameNamed(name);
  const figures = [
    ["Played", played],
    ["Solved", solved],
    ["Wins", wins + losses + ties ? wins : null],
    ["Losses", wins + losses + ties ? losses : null],
    ["Ties", ties || null],
    ["Best", best && (best.score === game.goal ? raceTime(best.time_ms) : counted(best.score, "card"))],
    ["Rating", rating],
    ["Streak", longest_streak ? `${streak} (best ${longest_streak})` : null],
  ].filter(([, value]) => value !== null);
  return h(
    "section",
    "panel",
    h("h2", "", game.title),
    h(
      "dl",
      "figures",
      figures.map(([label, value]) => h("div", "", h("dt", "", label), h("dd", "", value))),
    ),
    progressCharts(game, profile),
  );
}

/** @param {ScreenContext} context @param {Protocol.Profile} about */
function summary({ session, me }, { player, name, bot, since, games, rivals }) {
  return [
    h(
      "header",
      "heading",
      h("div", "", h("h1", "", playerName({ name, bot })), h("p", "muted", `Here since ${dayName(since)}`)),
      reportName(session, player, name),
    ),
    games.length > 0 && h("div", "columns", games.map(gamePanel)),
    explanations(
      games.some((game) => game.rating !== null) && "ratings",
      games.some((game) => game.longest_streak) && "streaks",
    ),
    rivalsPanel(rivals, me),
  ];
}

/** A sealed race has no replay, so its link is to its tournament's table or its day's board. @param {Protocol.PastRace} race @param {string} player */
function raceCell(race, player) {
  const board = `#/leaders/${race.game}?day=${race.day}${race.flagged ? "&board=bots" : ""}`;
  const table = race.tournament && `#/t/${race.tournament}`;
  const href = race.sealed ? table || board : `#/replay/${race.race}`;
  const marks = [race.voided && "void", race.flagged && "flagged"];
  const opening = table ? "once nobody can still play the deal" : "when the day is over";
  // A practice game is in no history. The kind of that name is a race on a deal that somebody could know.
  const label = race.kind === "practice" ? "Known deal" : capital(race.kind);
  const kind = table ? h("a", { href: table }, "Tournament") : label;
  return [
    h("a", { href }, gameNamed(race.game).title),
    marks.map((mark) => mark && [" ", h("span", "tag", mark)]),
    h("small", "", kind, ` · ${race.day ? dayName(race.day) : localTime(race.ended_at)}`),
    h(
      "small",
      "",
      race.sealed ? `Review opens ${opening}` : h("a", { href: `#/review/${race.race}/${player}` }, "Review"),
    ),
  ];
}

/** @param {Protocol.PastRace} race */
function placeCell(race) {
  const [rank, total] = race.kind === "daily" ? [race.day_rank, race.day_total] : [race.rank, race.entrants];
  const placed = rank && !race.voided && (race.kind === "daily" || race.entrants > 1);
  return [
    placed ? `${ordinal(rank)} of ${total}` : "–",
    placed && race.day && race.flagged && h("small", "", "among the bots"),
    race.rating_change !== null && h("small", "", `Rating ${signed(race.rating_change)}`),
  ];
}

/** @param {Protocol.History} history @param {boolean} newest Whether this is its first page. */
function pastRaces({ player, races, next }, newest) {
  if (!races.length && newest) return h("p", "empty", "No races yet.");
  const table = grid(races, [
    ["Race", "wide", (race) => raceCell(race, player)],
    ["Place", "figure", placeCell],
    ["Result", "figure", (race) => [counted(race.score, "card"), h("small", "", raceTime(race.time_ms))]],
  ]);
  return [
    h("div", "sheet history", table),
    (next || !newest) &&
      h(
        "div",
        "actions",
        !newest && linkButton("Newest races", `#/player/${player}`, "small"),
        next && linkButton("Older races", `#/player/${player}?${new URLSearchParams({ page: next })}`, "small"),
      ),
    explanations(races.some((race) => race.flagged) && "flagged"),
    races.some((race) => race.voided) &&
      h("p", "note", "A void result was struck by a moderator or the server’s operator, and has no place."),
  ];
}

/** @param {ScreenContext} context */
export async function profile(context) {
  const cursor = context.query.get("page");
  let [player] = context.parts;
  const [figures, races] = [h("div", "stack"), h("div", "stack snug")];
  await context.keepCurrent({
    load: () => Promise.all([context.link.ask("profile", { player }), context.link.ask("history", { player, cursor })]),
    show([about, history]) {
      player = about.player; // The address may hold a name, and a name can change.
      context.title(about.name);
      redraw(figures, [about.name, about.bot, about.games, about.rivals, context.me], () => summary(context, about));
      redraw(races, [history.races, history.next], () => pastRaces(history, !cursor));
    },
  });
  if (cursor) context.landing = ".history thead";
  const reminder = player === context.me && (await keyReminder(context));
  return h("div", "page medium", figures, reminder, h("section", "panel", h("h2", "", "Races"), races));
}
