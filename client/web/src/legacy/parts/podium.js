// The top of a finished tournament's page: who won, and a result to pass on.

import { gameNamed } from "../../rules/games";
import { challengeFriend } from "./challenge.js";
import { button, copyButton, playerName } from "./controls.js";
import { h } from "./dom.js";
import { shareButton } from "./sharing.js";
import { isChallenge, pointsInWords, resultToShare } from "./tournament_wording.js";
import { localTime, nameOf, ordinal } from "./wording.js";

/** @import {Tournament} from "../../net/tournament" */
/** @typedef {Protocol.TournamentView} View */

const MOST_ON_A_STEP = 3;

/** @param {View} view */
export function headline({ rows, mine, called_off }) {
  if (called_off) return "It was called off";
  const [best, second] = rows.filter(({ rank }) => rank);
  if (!best) return "It ended without a result";
  if (!second) return `Only ${best.player === mine?.player ? "you" : nameOf(best)} played`;
  if (second.rank === 1) return "A tie for first place";
  return best.player === mine?.player ? "You win" : `${nameOf(best)} wins`;
}

/** @param {View} view */
function details({ rows, mine, finished_at, called_off }) {
  const [best, second] = rows;
  const split = second?.rank === 2 && best.points === second.points;
  return [
    mine?.status === "disqualified" && "You were disqualified.",
    mine?.rank && mine.rank > 1 && `You came ${ordinal(mine.rank)}.`,
    split && `Level on points, it was decided by ${best.score === second.score ? "time" : "cards"}.`,
    finished_at && `${called_off ? "Called off" : "Finished"} ${localTime(finished_at)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {View} view @param {number} rank */
function step(view, rank) {
  const rows = view.rows.filter((row) => row.rank === rank);
  if (!rows.length) return null;
  return h(
    "li",
    `step step-${rank}`,
    rows.slice(0, MOST_ON_A_STEP).map((row) => playerName(row)),
    rows.length > MOST_ON_A_STEP && h("span", "muted", "and others"),
    h("div", "block", h("strong", "", ordinal(rank)), view.format !== "knockout" && pointsInWords(rows[0].points)),
  );
}

/** @param {Tournament} tournament */
export function podium({ view, session }) {
  const ranked = view.rows.some(({ rank }) => rank);
  const text = resultToShare(view);
  const again = () => challengeFriend(session, gameNamed(view.game));
  const buttons = [
    ranked && [copyButton("Copy the result", text, "primary"), shareButton({ text })],
    isChallenge(view) && view.mine && button("Challenge again", again),
  ];
  const steps = [1, 2, 3].map((rank) => step(view, rank));
  return h(
    "section",
    { class: "billboard final", "aria-label": "Result" },
    h(
      "div",
      "stack snug",
      h("div", { role: "status" }, h("h2", "", headline(view))),
      h("p", "muted", details(view)),
      h("div", "actions", buttons),
    ),
    ranked && h("ol", { class: "podium", "aria-label": "Podium" }, steps),
  );
}
