// A player's bests, ratings, streaks and past races.

import { button, grid, playerName } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { capital, dayName, localTime, ordinal, raceTime, signed } from "../parts/wording.js";
import { gameNamed } from "../rules/games.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

/** @param {Protocol.GameProfile} profile */
function gamePanel({ game: name, played, solved, best, rating, streak, longest_streak }) {
  const game = gameNamed(name);
  const figures = [
    ["Played", played],
    ["Solved", solved],
    ["Best", best && (best.score === game.goal ? raceTime(best.time_ms) : `${best.score} cards`)],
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
  );
}

/** @param {Protocol.PastRace[]} races */
function historyTable(races) {
  const kind = (/** @type {Protocol.PastRace} */ race) =>
    [
      capital(race.kind),
      race.rating_change !== null && signed(race.rating_change),
      race.voided && "(void)",
      race.flagged && "(too fast)",
    ]
      .filter(Boolean)
      .join(" ");
  return grid(races, [
    ["Game", "wide", (race) => h("a", { href: `#/replay/${race.race}` }, gameNamed(race.game).title)],
    ["When", "roomy muted", (race) => localTime(race.ended_at)],
    ["Kind", "roomy", kind],
    ["Place", "figure", (race) => (race.entrants > 1 ? `${ordinal(race.rank)} of ${race.entrants}` : "–")],
    ["Cards", "figure", (race) => race.score],
    ["Time", "figure roomy", (race) => raceTime(race.time_ms)],
  ]);
}

/** @param {ScreenContext} context */
export async function profile(context) {
  const [player] = context.parts;
  const about = await context.link.ask("profile", { player });
  context.title(about.name);
  const history = h("section", "panel");
  /** @type {Protocol.PastRace[]} */
  const races = [];
  const more = async (/** @type {string | null} */ cursor) => {
    const page = await context.link.ask("history", { player, cursor });
    races.push(...page.races);
    const older = page.next && button("Older races", () => more(page.next), "small");
    fill(history, h("h2", "", "Races"), races.length ? historyTable(races) : h("p", "empty", "No races yet."), older);
  };
  await more(null);
  const heading = h("div", "", h("h1", "", playerName(about)), h("p", "muted", `Here since ${dayName(about.since)}`));
  return h(
    "div",
    "page medium",
    heading,
    about.games.length > 0 && h("div", "columns", about.games.map(gamePanel)),
    history,
  );
}
