// What an entrant does: enter, play a deal, and withdraw.

import { confirmed } from "./controls.js";
import { namedToPlay } from "./naming.js";
import { go } from "./navigation.js";
import { readyToBegin } from "./one_race.js";
import { countdownText } from "./times.js";

/** @import {Tournament} from "../../net/tournament" */

/** Asks for a name if need be. Resolves to whether the player has entered. @param {Tournament} tournament */
export async function enter(tournament) {
  if (!(await namedToPlay(tournament.session))) return false;
  await tournament.ask("enter");
  return true;
}

/** Somebody who is catching up when a round starts misses that round too, so they are asked first. @param {Tournament} tournament */
async function acceptsMissingRound({ view, startsIn }) {
  // While a round is in play, the next one could begin as soon as a break from now.
  if (!view.round_to_come || (startsIn ?? view.break_s * 1000) > view.limit_s * 1000) return true;
  const when = startsIn === null ? "follows the one in play" : `starts in ${countdownText(startsIn)}`;
  const title = `Round ${view.round + 1} ${when}`;
  const outcome = "If you are still playing then, it starts without you, and you can play its deal alone later.";
  return confirmed(title, outcome, "Play anyway", "primary");
}

/** Begin an attempt, and go to its room. @param {Tournament} tournament @param {number} deal */
export async function playDeal(tournament, deal, { replace = false } = {}) {
  const { session, code } = tournament;
  if (!(await readyToBegin(session)) || !(await acceptsMissingRound(tournament))) return;
  go(`/r/${(await session.nextDeal(code, deal)).code}`, { replace });
}

/** @param {Tournament} tournament */
export async function enterAndPlay(tournament) {
  if (!(await enter(tournament))) return;
  const [deal] = tournament.view.you?.playable ?? [];
  if (deal) await playDeal(tournament, deal);
}

/** @param {Tournament} tournament */
export async function withdraw(tournament) {
  const { phase, format, you } = tournament.view;
  const seat = you?.seat ? "You give up your seat in the game that is going on. " : "";
  const outcome =
    format === "knockout"
      ? "Unless you enter again before a round next ends or starts, you are out for good."
      : "Your results stay in the table. You sit out until you enter again.";
  if (phase === "waiting" || (await confirmed("Withdraw?", seat + outcome, "Withdraw")))
    await tournament.ask("withdraw");
}
