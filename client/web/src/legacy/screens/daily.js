// The daily challenges: today's, and the archive.

import { GAMES } from "../../rules/games";
import { boardTable, explanations } from "../parts/board_table.js";
import { botMarks } from "../parts/bot_marks.js";
import { calendar } from "../parts/calendar.js";
import { cardNotes, dailyCard } from "../parts/daily_card.js";
import { h, redraw } from "../parts/dom.js";
import { go } from "../parts/navigation.js";
import { keyReminder } from "../parts/secrets.js";
import { dayName } from "../parts/wording.js";

/** @import {Day} from "../../net/session" */
/** @import {ScreenContext} from "../parts/screen_context.js" */

const TOP_ROWS = 10;

/** @param {Day} dailies */
function heading(dailies) {
  const current = dailies.day === dailies.today;
  const reset = new Date(dailies.resets_at).toLocaleTimeString(undefined, { timeStyle: "short" });
  const about = current
    ? `One deal for everybody, and one attempt. New cards at ${reset} your time.`
    : "From the archive. Practice is not ranked.";
  return [
    h("div", "", h("h1", "", current ? "Today’s challenge" : dayName(dailies.day)), h("p", "muted", about)),
    // With no day in its address, the page turns over at midnight.
    calendar(dailies, "day", (day, how) => go(day === dailies.today ? "/daily" : `/daily/${day}`, how)),
  ];
}

/** @param {ScreenContext} context @param {Day} dailies @param {Protocol.DailyStatus} status @param {Protocol.Leaderboard} top */
const panel = (context, dailies, status, top) =>
  h(
    "section",
    "panel",
    dailyCard(context.session, dailies, status),
    status.dealt && [
      botMarks(status),
      boardTable(top, context.session, !status.sealed),
      h("a", { href: `#/leaders/${status.game}?day=${dailies.day}` }, "The whole leaderboard"),
    ],
  );

/** @param {ScreenContext} context */
export async function daily(context) {
  // A shared result's link names a game where the archive's names a day.
  const only = GAMES.get(context.parts[0]?.toLowerCase());
  context.title(only ? `${only.title} daily` : "Daily");
  const [header, panels, notes] = [h("header", "heading"), h("div", "columns"), h("div", "stack snug")];
  const reminder = keyReminder(context);
  await context.keepCurrent({
    async load() {
      const all = await context.session.dailies(only ? null : context.parts[0]);
      const dailies = only ? { ...all, games: all.games.filter(({ game }) => game === only.name) } : all;
      const tops = dailies.games.map(({ game }) =>
        context.link.ask("leaderboard", { game, day: dailies.day, limit: TOP_ROWS }),
      );
      return { dailies, tops: await Promise.all(tops) };
    },
    show({ dailies, tops }) {
      const { day, today, games } = dailies;
      redraw(header, [day, today], () => heading(dailies));
      redraw(panels, [dailies, tops.map((top) => top.rows), context.me], () =>
        games.length
          ? games.map((status, n) => panel(context, dailies, status, tops[n]))
          : h("p", "empty", `There is no ${only ? `${only.title} ` : ""}daily for this day.`),
      );
      redraw(notes, games, () => games.length > 0 && [explanations("points"), cardNotes(dailies)]);
    },
    boards: ({ dailies }) => (dailies.day === dailies.today ? dailies.games.map((status) => status.game) : []),
  });
  return h(
    "div",
    "page",
    header,
    panels,
    only && h("a", { href: "#/daily" }, "All of today’s dailies"),
    notes,
    await reminder,
  );
}
