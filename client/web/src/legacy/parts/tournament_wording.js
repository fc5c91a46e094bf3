// Phrases about tournaments that several screens share.

import { absolute } from "../../net/site";
import { gameNamed } from "../../rules/games";
import { spanInWords } from "./times.js";
import { capital, counted, nameOf, ordinal, raceTime } from "./wording.js";

/** @typedef {Protocol.TournamentView} View */

const FORMATS = { anytime: "Play any time", rounds: "Rounds", knockout: "Knockout" };
const MEDALS = ["🥇", "🥈", "🥉"];
const MOST_IN_SHARED_RESULT = 5;

/** Whether it is between two friends, who each play when they like. @param {Pick<View, "format" | "seats">} tournament */
export const isChallenge = ({ format, seats }) => format === "anytime" && seats === 2;

/** @param {Pick<View, "format" | "seats">} tournament */
export const formatName = (tournament) => (isChallenge(tournament) ? "Challenge" : FORMATS[tournament.format]);

/** The link to send to people. It shows no card. @param {string} code */
export const tournamentLink = (code) => absolute(`t/${code}`);

/** `1½` @param {number} points */
export const pointsText = (points) => (points % 1 ? `${Math.floor(points) || ""}½` : String(points));

/** `1½ points` @param {number} points */
export const pointsInWords = (points) => `${pointsText(points)} point${points > 0 && points <= 1 ? "" : "s"}`;

/** `31 cards in 4:07.2` @param {{score: number, time_ms: number}} result */
export const resultInWords = ({ score, time_ms }) => `${counted(score, "card")} in ${raceTime(time_ms)}`;

/** `Round 2`, or `Deal 2` where it is played alone. Only a round has an idle limit. @param {Protocol.RoomEvent} room */
export const dealName = (room) => `${room.idle_limit_s ? "Round" : "Deal"} ${room.deal_number}`;

/** What a room is called in a heading or a list. @param {Protocol.RoomEvent} room */
export function roomName(room) {
  if (room.tournament) return dealName(room);
  if (room.practice) return "Practice";
  return room.daily ? "Daily" : `Room ${room.room}`;
}

/** @param {View} view */
export function tournamentOptions(view) {
  const together = view.format !== "anytime";
  return [
    `${view.format === "knockout" ? "up to " : ""}${counted(view.deals.length, together ? "round" : "deal")}`,
    `${spanInWords(view.limit_s)} a deal`,
    together && view.deals.length > 1 && (view.break_s ? `breaks of ${spanInWords(view.break_s)}` : "no breaks"),
    together && view.open_s > 0 && `${spanInWords(view.open_s)} to catch up`,
    view.grade && `${view.grade} deals`,
    view.undo ? "undo on" : "undo off",
    view.blind && "blind",
    view.allow_bots && "bots welcome",
    view.private && "private",
  ].flatMap((part) => (part ? [capital(part)] : []));
}

/** How the table is worked out, and what is kept secret. @param {View} view */
export const tournamentRules = (view) => [
  "Everybody plays the same winnable deals, once each. On each deal, more cards beat fewer, and then less time beats more.",
  view.format === "knockout"
    ? "The last-placed drop out after each round, until two meet in the final. All who tie at the cut stay in."
    : "You get 1 point for each rival you beat on a deal, and ½ for a tie. Equal points are split by total cards, then total time.",
  view.format === "rounds" &&
    view.open_s > 0 &&
    "Whoever misses a round can play its deal alone until the close, and lands in the same table.",
  view.blind
    ? "This tournament is blind: until nobody can still play a deal, you see only your own result on it."
    : "A deal is sealed while anybody can still play it. Its replays open after that.",
];

/** The result of a finished tournament, as text to paste into a chat. @param {View} view */
export function resultToShare(view) {
  const top = view.rows.filter(({ rank }) => rank).slice(0, MOST_IN_SHARED_RESULT);
  const { mine } = view;
  const rows = mine?.rank && !top.some(({ player }) => player === mine.player) ? [...top, mine] : top;
  const line = (/** @type {Protocol.Entrant} */ row) => {
    const rank = row.rank ?? 0;
    const points = view.format === "knockout" ? "" : ` · ${pointsInWords(row.points)}`;
    return `${MEDALS[rank - 1] ?? ordinal(rank)} ${nameOf(row)}${row.bot ? " (bot)" : ""}${points}`;
  };
  const heading = `${view.name} · ${gameNamed(view.game).title} · ${counted(view.total, "player")}`;
  return [heading, ...rows.map(line), tournamentLink(view.tournament)].join("\n");
}
