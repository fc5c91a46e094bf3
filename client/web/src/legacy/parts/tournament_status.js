// How an unfinished tournament stands for the viewer, as a headline and a sentence or two of advice.

import { momentIn, momentInWords, spanInWords } from "./times.js";
import { isChallenge, resultInWords } from "./tournament_wording.js";
import { counted, nameOf } from "./wording.js";

/** @import {Tournament} from "../../net/tournament" */
/** @typedef {Protocol.TournamentView} View */

// A round that is nearer than this is announced by its countdown alone.
const NEAR_MS = 600_000;

/** @param {View} view */
export const canEnter = ({ you, no_entry }) => (you ? you.can.includes("enter") : !no_entry);

/** Whether the viewer's own game in this tournament is going on. @param {Tournament} tournament */
export const inGame = ({ view, session }) => session.racing.some(({ code }) => code === view.you?.seat?.room);

/** A knockout's final is its round of two, or else its last. @param {View} view @param {number} number */
export function roundName({ format, deals, rows }, number) {
  if (format !== "knockout") return `Round ${number} of ${deals.length}`;
  const remaining = rows.filter(({ status }) => status === "entered").length;
  return number === deals.length || remaining === 2 ? "The final" : `Round ${number}`;
}

/** Whose turn it is in a challenge. @param {Tournament} tournament */
function challengeHeadline(tournament) {
  const { rows, you, mine, organiser, organiser_name } = tournament.view;
  const rival = rows.find(({ player }) => player !== mine?.player);
  if (!mine) {
    const invited = !tournament.view.no_entry && organiser !== tournament.session.player?.id;
    return invited ? `${organiser_name} challenges you` : rows.map(nameOf).join(" against ") || "Nobody has entered";
  }
  if (you?.playable.length || inGame(tournament)) return "Your turn";
  if (!rival) return "Now it is your friend’s turn";
  return rival.playing ? `${nameOf(rival)} is playing now` : `Waiting for ${nameOf(rival)}`;
}

/** @param {Tournament} tournament */
export function headline(tournament) {
  const { view, startsIn, closesIn } = tournament;
  if (view.round_in_play) return `${roundName(view, view.round)} is being played`;
  if (view.closed) return "Closed, and the last games are being played out";
  if (view.waiting && !startsIn) return view.waiting;
  if (view.phase === "waiting") {
    if (view.starts_at) return `Starts ${momentInWords(new Date(view.starts_at))}`;
    return view.you?.official ? "Start it when everybody is here" : `Waiting for ${view.organiser_name} to start it`;
  }
  if (startsIn !== null) {
    const when = startsIn < NEAR_MS ? "is next" : `starts ${momentInWords(momentIn(startsIn))}`;
    return `${roundName(view, view.round + 1)} ${when}`;
  }
  if (isChallenge(view)) return challengeHeadline(tournament);
  if (closesIn === null) return "Under way";
  return `${view.format === "anytime" ? "Open" : "Open for catching up"} until ${momentInWords(momentIn(closesIn))}`;
}

/** @param {View} view */
const terms = ({ deals, limit_s }) =>
  `You get one attempt at ${deals.length > 1 ? "each" : "the"} deal, of up to ${spanInWords(limit_s)}.`;

/** @param {View} view */
function adviceToOnlooker(view) {
  const { you, format, rows, deals } = view;
  if (!canEnter(view)) return `${you?.cannot_enter ?? view.no_entry}.`;
  const mark = isChallenge(view) && deals.length === 1 && rows[0]?.results[0];
  if (mark) return `The result to beat is ${resultInWords(mark)}, on the same cards. ${terms(view)}`;
  if (format === "anytime") return `Everybody gets the same cards, and plays when they like. ${terms(view)}`;
  if (view.phase === "waiting") return "Everybody plays the same cards at the same time.";
  return `You can still enter${view.open_s ? ", and play the deals that you missed on your own" : ""}.`;
}

/** @param {View} view @param {Protocol.Viewer} you */
function adviceToEntrant(view, { playable, seat }) {
  const count = counted(playable.length, "deal");
  if (view.format === "anytime") {
    if (playable.length) return view.deals.length > 1 ? `You have ${count} to play. ${terms(view)}` : terms(view);
    if (view.phase === "waiting") return "You are in. You can play from the start.";
    if (isChallenge(view)) return "You have played. The home page will tell you when there is a result.";
  }
  const missed = view.round_in_play && seat?.deal !== view.round && !view.mine?.results[view.round - 1];
  const sentences = [
    view.format === "knockout" && !view.round_in_play && view.round_to_come && "You are through.",
    missed && "This round began without you.",
    missed && view.open_s > 0 && "You can play its deal once it has ended.",
    playable.length > 0 && `You have ${count} to catch up on.`,
    view.round_to_come && "Keep this page open, and it will take you into the next round.",
  ];
  if (view.phase === "waiting") return "You are in. Be here at the start, and this page takes you into each round.";
  return sentences.filter(Boolean).join(" ") || "You have nothing left to play. The table can still change.";
}

/** Where the viewer stands, in a sentence or two. @param {Tournament} tournament */
export function advice(tournament) {
  const { view } = tournament;
  const { you } = view;
  if (you?.status === "disqualified") return "You have been disqualified. The log below says by whom.";
  if (!tournament.dealt) return "The deals are still being made. That takes a moment.";
  if (!you?.status) return adviceToOnlooker(view);
  if (you.status === "out") return "You are out. You can stay and watch the rest.";
  if (inGame(tournament)) return "Your game is running, and its clock does not stop.";
  if (you.status === "withdrawn") return "You have withdrawn. Any results of yours stay in the table.";
  return adviceToEntrant(view, you);
}
