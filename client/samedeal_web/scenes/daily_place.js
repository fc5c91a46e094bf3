// Where a finished daily stands on its day's board.

import { copyButton, linkButton } from "../parts/controls.js";
import { h, redraw } from "../parts/dom.js";
import { ScreenContext } from "../parts/screen_context.js";
import { counted, dayName, ordinal } from "../parts/wording.js";

/** @import {Session} from "../net/session.js" */
/** @typedef {{page: Protocol.Leaderboard, share: string | null | undefined}} Place */

/** @param {Session} session @param {string} game @param {string} day @param {string} player @returns {Promise<Place>} */
async function fetchPlace({ link, player: me }, game, day, player) {
  const ask = (/** @type {string} */ board) => link.ask("leaderboard", { game, day, board, around: player, limit: 1 });
  const people = await ask("people");
  const page = people.mine ? people : await ask("bots");
  const dailies = player === me?.id ? await link.ask("dailies", { day }) : null;
  return { page, share: dailies?.games.find((status) => status.game === game)?.share };
}

/** @param {Game} game @param {Protocol.Leaderboard} page */
function describe(game, { mine, total, board, day }) {
  if (!mine) return h("p", "muted", "This result is not on the day’s board.");
  const where = `the ${board === "bots" ? "bots’ " : ""}board for ${dayName(day)}`;
  const rank = total > 1 ? `${ordinal(mine.rank)} of ${total.toLocaleString("en")}` : "The only result";
  return [
    h("p", "day-rank", h("strong", "", rank), ` on ${where}, with ${counted(mine.points, "point")}.`),
    mine.flagged && h("p", "waiting", game.competition.flagged),
    h("p", "muted fine-print", game.competition.points),
  ];
}

/**
 * An element that keeps itself current until the signal fires.
 * @param {Session} session @param {Game} game @param {string} day @param {string} player @param {AbortSignal} signal
 */
export function dailyPlace(session, game, day, player, signal) {
  const element = h("div", "daily-place");
  const show = (/** @type {Place | null} */ place) => {
    const league = place?.page.mine && place.page.board === "bots" ? "&board=bots" : "";
    redraw(element, place, () => [
      place && describe(game, place.page),
      h(
        "div",
        "actions",
        linkButton("See the leaderboard", `#/leaders/${game.name}?day=${day}${league}`, "primary"),
        place?.share && copyButton("Share your result", place.share),
      ),
    ]);
  };
  show(null);
  // If the board cannot be had, the link to it is still shown, and that page says why.
  const load = () => fetchPlace(session, game.name, day, player);
  new ScreenContext(session, signal).keepCurrent({ load, show, boards: () => [game.name] }).catch(() => {});
  return element;
}
