// Where a finished daily stands on its day's board.

import { botMarks } from "../parts/bot_marks.js";
import { copyButton, linkButton } from "../parts/controls.js";
import { h, redraw, setText } from "../parts/dom.js";
import { ScreenContext } from "../parts/screen_context.js";
import { countdownText } from "../parts/times.js";
import { counted, dayName, ordinal } from "../parts/wording.js";

/** @import {Day, Session} from "../../net/session" */
/** @typedef {{page: Protocol.Leaderboard, dailies: Day | null}} Place */

/** @param {Session} session @param {string} game @param {string} day @param {string} player @returns {Promise<Place>} */
async function fetchPlace(session, game, day, player) {
  const { link, player: me } = session;
  const ask = (/** @type {string} */ board) => link.ask("leaderboard", { game, day, board, around: player, limit: 1 });
  const people = await ask("people");
  const page = people.mine ? people : await ask("bots");
  const dailies = player === me?.id ? await session.dailies(day) : null;
  return { page, dailies };
}

/** @param {Game} game @param {Protocol.Leaderboard} page */
function describe(game, { mine, total, board, day }) {
  if (!mine) return h("p", "muted", "This result is not on the day’s board.");
  const where = `the ${board === "bots" ? "bots’ " : ""}board for ${dayName(day)}`;
  const rank = total > 1 ? `${ordinal(mine.rank)} of ${total.toLocaleString("en")}` : "The only result";
  return [
    h("p", "day-rank", h("strong", "", rank), ` on ${where}, with ${counted(mine.points, "point")}.`),
    mine.flagged && h("p", "waiting", game.competition.flagged),
  ];
}

/** The player's streak, and what comes next. @param {Day} dailies @param {Protocol.DailyStatus} status @param {Node} wait */
const outlook = ({ day, today }, { streak, sealed }, wait) => [
  h(
    "dl",
    "figures",
    h("div", "", h("dt", "", "Streak"), h("dd", "", counted(streak, "day"))),
    h(
      "div",
      "",
      h("dt", "", "Next daily"),
      h("dd", "", day === today ? wait : h("a", { href: "#/daily" }, "Open now")),
    ),
  ),
  sealed && h("p", "muted fine-print", "Your review opens when the day is over and its last attempt has ended."),
];

/**
 * An element that keeps itself current until the signal fires.
 * @param {Session} session @param {Game} game @param {string} day @param {string} player @param {AbortSignal} signal
 */
export function dailyPlace(session, game, day, player, signal) {
  const element = h("div", "daily-place");
  const wait = h("span");
  const countDown = () => setText(wait, `in ${countdownText(Math.max(0, session.midnightAt - performance.now()))}`);
  const show = (/** @type {Place | null} */ place) => {
    const status = place?.dailies?.games.find((each) => each.game === game.name);
    countDown();
    const league = place?.page.mine && place.page.board === "bots" ? "&board=bots" : "";
    redraw(element, place, () => [
      place && describe(game, place.page),
      place?.dailies && status && outlook(place.dailies, status, wait),
      h(
        "div",
        "actions",
        linkButton("See the leaderboard", `#/leaders/${game.name}?day=${day}${league}`, "primary"),
        status?.share && copyButton("Share your result", status.share),
        status?.race && !status.sealed && linkButton("Review", `#/review/${status.race}`),
      ),
      status && botMarks(status),
      place?.page.mine && h("p", "muted fine-print", game.competition.points),
    ]);
  };
  show(null);
  // If the board cannot be had, the link to it is still shown, and that page says why.
  const load = () => fetchPlace(session, game.name, day, player);
  const context = new ScreenContext(session, signal);
  context.every(1000, countDown);
  context.keepCurrent({ load, show, boards: () => [game.name] }).catch(() => {});
  return element;
}
