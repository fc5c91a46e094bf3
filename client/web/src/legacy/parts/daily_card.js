// One game's daily: how the player stands in it, and what they can do about it.

import { gameNamed } from "../../rules/games";
import { explanations } from "./board_table.js";
import { button, confirmed, copyButton } from "./controls.js";
import { h } from "./dom.js";
import { go } from "./navigation.js";
import { readyToBegin } from "./one_race.js";
import { practise } from "./practice.js";
import { counted, dayName, ordinal, raceTime } from "./wording.js";

/** @import {Day, Session} from "../../net/session" */

/** @param {Session} session @param {string} game @param {string} day */
const enter = async (session, game, day) => go(`/r/${(await session.daily(game, day)).code}`);

/** @param {Session} session @param {Day} dailies @param {Protocol.DailyStatus} status */
function action(session, { day, today, limit_s }, { game, attempt, sealed, dealt, share }) {
  const play = async () => {
    if (!(await readyToBegin(session))) return;
    const warning = `You get one attempt. Its ${limit_s / 60} minutes start when the cards appear, and run on if you leave.`;
    if (await confirmed(`Today’s ${gameNamed(game).title}`, warning, "Start", "primary"))
      await enter(session, game, day);
  };
  const key = { "data-key": `${game} ${attempt}` };
  if (attempt === "playing") return button("Resume", () => enter(session, game, day), "primary small", key);
  if (day !== today)
    return dealt && !sealed && button("Practise", () => practise(session, game, { day }), "small", key);
  return attempt === "none" ? button("Play", play, "primary small", key) : share && copyButton("Share", share, "small");
}

/** @param {Protocol.DailyStatus} status */
function standing({ game, mine, total, attempt, dealt }) {
  if (!dealt) return "There was no deal on this day";
  if (attempt === "playing") return "Your attempt is running";
  if (!mine) return attempt === "ended" ? "Your result is not on the board" : counted(total, "result");
  const result =
    mine.status === "won" ? `Won in ${raceTime(mine.time_ms ?? 0)}` : `${mine.score} of ${gameNamed(game).goal}`;
  if (mine.flagged) return `${result} · flagged, ${ordinal(mine.rank)} among the bots`;
  return `${result} · ${ordinal(mine.rank)} ${mine.bot ? "among the bots" : `of ${total}`}`;
}

/** @param {Session} session @param {Day} dailies @param {Protocol.DailyStatus} status */
export function dailyCard(session, dailies, status) {
  const { game, streak, running_day } = status;
  const facts = [
    standing(status),
    streak > 1 && `${streak}-day streak`,
    status.sealed && dailies.day !== dailies.today && "sealed until the last attempt ends",
  ];
  const title = h("strong", "", gameNamed(game).title);
  const board = h("a", { href: `#/leaders/${game}?day=${dailies.day}`, class: "plain" }, title);
  const earlier = running_day !== dailies.day && running_day;
  return [
    h(
      "div",
      "line",
      h("div", "", board, h("span", "muted", facts.filter(Boolean).join(" · "))),
      action(session, dailies, status),
    ),
    earlier &&
      h(
        "div",
        "line",
        h("div", "waiting", `Your attempt of ${dayName(earlier)} is still running`),
        button("Resume", () => enter(session, game, earlier), "primary small"),
      ),
  ];
}

/** The rules behind whatever these cards show. @param {Day} dailies */
export const cardNotes = ({ games }) =>
  explanations(
    games.some((status) => status.streak > 1) && "streaks",
    games.some((status) => status.mine?.flagged) && "flagged",
  );
