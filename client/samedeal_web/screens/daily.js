// The daily challenges: today's, and the archive.

import { button, confirmed, copyButton } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { named } from "../parts/naming.js";
import { go } from "../parts/navigation.js";
import { counted, dayName, ordinal, raceTime } from "../parts/wording.js";
import { gameNamed } from "../rules/games.js";
import { boardTable, followToday } from "./leaders.js";

/** @import {Session} from "../net/session.js" */
/** @import {ScreenContext} from "../parts/screen_context.js" */

const TOP_ROWS = 10;

/** @param {Session} session @param {Protocol.Dailies} dailies @param {Protocol.DailyStatus} status */
function action(session, { day, today, limit_s }, { game, attempt, sealed, share }) {
  const play = async () => {
    if (!(await named(session))) return;
    const warning = `You get one attempt. Its ${limit_s / 60} minutes start when the cards appear, and run on if you leave.`;
    if (attempt === "none" && !(await confirmed(`Today’s ${gameNamed(game).title}`, warning, "Start", "primary")))
      return;
    go(`/r/${(await session.daily(game, day)).code}`);
  };
  const practise = async () => {
    if (!(await named(session))) return;
    const room = await session.create({ game, day, seats: 1, private: true, limit_s });
    await room.ready();
    go(`/r/${room.code}`);
  };
  if (attempt === "playing") return button("Resume", play, "primary small");
  if (day === today)
    return attempt === "none" ? button("Play", play, "primary small") : share && copyButton("Share", share, "small");
  return !sealed && button("Practise", practise, "small");
}

/** @param {Session} session @param {Protocol.Dailies} dailies @param {Protocol.DailyStatus} status */
export function dailyCard(session, dailies, status) {
  const { mine, total, streak } = status;
  const game = gameNamed(status.game);
  const result =
    mine && (mine.status === "won" ? `Won in ${raceTime(mine.time_ms ?? 0)}` : `${mine.score} of ${game.goal}`);
  const facts = [
    mine ? `${result} · ${ordinal(mine.rank)}` : counted(total, "result"),
    streak > 1 && `${streak}-day streak`,
  ];
  const title = h(
    "a",
    { href: `#/leaders/${game.name}?day=${dailies.day}`, class: "plain" },
    h("strong", "", game.title),
  );
  return h(
    "div",
    "line",
    h("div", "", title, h("span", "muted", facts.filter(Boolean).join(" · "))),
    action(session, dailies, status),
  );
}

/** @param {string} day @param {number} days */
const shifted = (day, days) => new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);

/** @param {Protocol.Dailies} dailies */
function calendar({ day, today, games }) {
  const first = games.map((status) => status.first_day).sort()[0] ?? today;
  const step = (/** @type {string} */ label, /** @type {number} */ days, /** @type {boolean} */ disabled) =>
    button(days < 0 ? "‹" : "›", () => go(`/daily/${shifted(day, days)}`), "", { "aria-label": label, disabled });
  const onchange = () => box.value && box.validity.valid && go(`/daily/${box.value}`);
  const box = h("input", { type: "date", value: day, min: first, max: today, "aria-label": "Day", onchange });
  return h("div", "actions", step("The day before", -1, day <= first), box, step("The day after", 1, day >= today));
}

/** @param {ScreenContext} context @param {Protocol.Dailies} dailies @param {Protocol.DailyStatus} status */
async function panel(context, dailies, status) {
  const { game } = status;
  const top = h("div");
  const show = (/** @type {Protocol.Leaderboard} */ page) =>
    top.replaceChildren(boardTable({ ...page, rows: page.rows.slice(0, TOP_ROWS) }, context.me, !status.sealed));
  show(await context.link.ask("leaderboard", { game, day: dailies.day, limit: TOP_ROWS }));
  if (dailies.day === dailies.today) followToday(context, game, show);
  const more = h("a", { href: `#/leaders/${game}?day=${dailies.day}` }, "The whole leaderboard");
  return h("section", "panel", dailyCard(context.session, dailies, status), top, more);
}

/** @param {ScreenContext} context */
export async function daily(context) {
  context.title("Daily");
  const [day] = context.parts;
  const dailies = await context.link.ask("dailies", day ? { day } : {});
  const current = dailies.day === dailies.today;
  const reset = new Date(dailies.resets_at).toLocaleTimeString(undefined, { timeStyle: "short" });
  const about = current
    ? `One deal for everybody, and one attempt. New cards at ${reset} your time.`
    : "From the archive. Practice is not ranked.";
  if (current) context.every(dailies.resets_in_ms + 1000, () => go("/daily"));
  const panels = await Promise.all(dailies.games.map((status) => panel(context, dailies, status)));
  const title = current ? "Today’s challenge" : dayName(dailies.day);
  return h(
    "div",
    "page",
    h("header", "heading", h("div", "", h("h1", "", title), h("p", "muted", about)), calendar(dailies)),
    panels.length ? h("div", "columns", panels) : h("p", "empty", "There is no daily for this day."),
  );
}
