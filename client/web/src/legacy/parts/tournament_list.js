// Tournaments as the lines of a list, each saying how it stands for the viewer.

import { GAMES } from "../../rules/games";
import { h } from "./dom.js";
import { momentIn, momentInWords } from "./times.js";
import { formatName, isChallenge } from "./tournament_wording.js";
import { counted, ordinal } from "./wording.js";

/** @import {Child} from "./dom.js" */
/** @import {ScreenContext} from "./screen_context.js" */
/** @typedef {Protocol.TournamentSummary} Summary */

/** @param {Summary} summary */
export const isOwn = ({ official, status }) => official || status !== null;

/** @param {Summary} summary */
function outcome({ rank, tied, rival, entrants, status, called_off }) {
  if (called_off) return "Called off";
  if (status === "disqualified") return "You were disqualified";
  if (!rank || entrants < 2) return "Finished";
  if (rival) return tied ? `You tied with ${rival}` : rank === 1 ? `You beat ${rival}` : `${rival} beat you`;
  return rank === 1 && !tied ? "You won" : `You came ${tied ? "joint " : ""}${ordinal(rank)}`;
}

/** @param {Summary} summary */
function standing(summary) {
  const { phase, format, round, to_play, starts_in_ms, closes_in_ms, rival, status } = summary;
  const until = closes_in_ms === null ? "" : ` until ${momentInWords(momentIn(closes_in_ms))}`;
  if (phase === "finished") return outcome(summary);
  if (status === "disqualified") return "You have been disqualified";
  if (to_play) return `${counted(to_play, "deal")} to play${until}`;
  if (phase === "waiting") {
    return starts_in_ms === null ? "Not started yet" : `Starts ${momentInWords(momentIn(starts_in_ms))}`;
  }
  if (isChallenge(summary) && status) return `Waiting for ${rival ?? "a friend to accept"}`;
  if (format === "anytime" || (until && round === summary.deal_count)) return `Open${until}`;
  return format === "knockout" ? `In round ${round}` : `In round ${round} of ${summary.deal_count}`;
}

/** What a line shows. It stays the same while only the clock moves, so it tells when to draw again. @param {Summary} summary */
export function lineOf(summary) {
  const { tournament, name, game, entrants, phase, to_play, status, called_off } = summary;
  const facts = [
    GAMES.get(game)?.title ?? game,
    formatName(summary),
    !isChallenge(summary) && counted(entrants, "player"),
  ];
  const finished = phase === "finished";
  return {
    code: tournament,
    name,
    standing: standing(summary),
    facts: [...facts, status === "entered" && !finished && !isChallenge(summary) && "You are in"]
      .filter(Boolean)
      .join(" · "),
    verb: finished && !called_off ? "Result" : to_play ? "Play" : "Open",
  };
}

/** @param {ReturnType<typeof lineOf>} line @param {boolean} urgent @param {Child} [extra] Another control. */
export function tournamentLine({ code, name, standing, facts, verb }, urgent = verb === "Play", extra = null) {
  const link = { href: `#/t/${code}`, "aria-label": `${verb}: ${name}`, "data-key": code };
  return h(
    "li",
    "",
    h("div", "", h("strong", "", name), h("span", urgent ? "waiting" : "", standing), h("span", "muted", facts)),
    extra,
    h("a", { class: `button small ${urgent ? "primary" : ""}`, ...link }, verb),
  );
}

/** A list of tournaments, or else the sentence that says there are none. @param {ReturnType<typeof lineOf>[]} lines @param {string} none */
export function tournamentLines(lines, none) {
  const items = lines.map((line) => tournamentLine(line));
  return items.length ? h("ul", "lines", items) : h("p", "empty", none);
}

/** Show the server's list, now and whenever it may have changed. @param {ScreenContext} context @param {(all: Summary[]) => void} show */
export const keepListing = (context, show) =>
  context.keepCurrent({
    load: () => context.link.ask("tournaments"),
    show: ({ tournaments }) => show(tournaments),
    staleAfter: "tournament",
  });
