// The result of one of a tournament's races, and the way on: to the next deal, or back to the table.

import { Tournament } from "../../net/tournament";
import { button, linkButton } from "../parts/controls.js";
import { h, redraw, setText } from "../parts/dom.js";
import { go } from "../parts/navigation.js";
import { reportResult } from "../parts/reporting.js";
import { creditNote, resultTable } from "../parts/standings.js";
import { playDeal } from "../parts/tournament_play.js";
import { isChallenge } from "../parts/tournament_wording.js";
import { ending, nameOf, noResult, ordinal, verdict } from "../parts/wording.js";
import { standingsOf } from "./race_layout.js";

/** @import {Race} from "../../net/race" */
/** @import {Room} from "../../net/room" */

const RETURN_AFTER_MS = 5000;
const SEALED = "This deal is sealed: its replay and review open once nobody can still play it.";

/** Others may yet play the deal, or be playing it in another heat, so nobody is said to have won. @param {Room} room @param {Race} race */
function headline({ state, session }, race) {
  const rows = standingsOf(race);
  const mine = rows.find(({ player }) => player === race.mine?.player);
  if (!mine) return state.idle_limit_s ? `Round ${state.deal_number} is over` : verdict(race.standings, race.game);
  const own = verdict([mine], race.game, session.player?.id);
  if (rows.length === 1 || noResult(mine)) return own;
  if (rows.length > 2) return `${own}\n${ordinal(mine.rank)} of the ${rows.length} here`;
  const rival = rows[0] === mine ? rows[1] : rows[0];
  const relation = rival.rank === mine.rank ? "Level with" : mine.rank === 1 ? "Ahead of" : "Behind";
  return `${own}\n${relation} ${nameOf(rival)}`;
}

/** Whether the room's deal is sealed, once the tournament has said. @param {Tournament | null} tournament @param {Room} room */
const isSealed = (tournament, { state }) => tournament?.view.deals[(state.deal_number ?? 0) - 1].sealed;

/** After a round, the page goes back to the table unless it is asked not to. @param {Room} room @param {Race} race */
function afterRound(room, race) {
  const { state, session } = room;
  const table = `/t/${state.tournament}`;
  /** @type {number | null} */
  let leavesAt = null;
  // "Watch now" shows a room under an address of its own, and chooses for itself what comes next.
  let staying = !location.hash.toUpperCase().includes(room.code);
  const [buttons, note] = [h("div", "actions"), h("p", "muted")];
  const stay = () => {
    staying = true;
  };
  const draw = (/** @type {Tournament | null} */ tournament) => {
    const open = isSealed(tournament, room) === false;
    staying ||= document.querySelector("dialog") !== null; // Leaving would lose a report that is being typed.
    leavesAt ??= performance.now() + RETURN_AFTER_MS;
    const seconds = Math.ceil((leavesAt - performance.now()) / 1000);
    // After a short break the page is already on its way into the next round, and must not be turned back.
    const called = session.racing.some((room) => room.state.tournament === state.tournament);
    if (!staying && !called && seconds <= 0) {
      staying = true;
      go(table, { replace: true });
    }
    redraw(buttons, [staying, open], () => [
      linkButton("Back to the table", `#${table}`, "primary"),
      !staying && button("Stay here", stay),
      open && linkButton("Review", `#/review/${race.id}`),
    ]);
    const replays = open ? "" : SEALED;
    setText(note, staying ? replays : `Back to the table in ${Math.max(0, seconds)} s.`);
  };
  return { element: h("div", "stack snug", buttons, note), draw };
}

/** @param {Tournament | null} tournament @param {Room} room @param {Race} race */
function waysOn(tournament, room, race) {
  const { state } = room;
  const view = tournament?.view;
  const deal = race.mine && view?.you?.playable.find((number) => number !== state.deal_number);
  const sealed = isSealed(tournament, room);
  let label = "Back to the table";
  if (view?.phase === "finished") label = "See who won";
  else if (view && isChallenge(view) && view.total < 2 && race.mine) label = "Send it to your friend";
  return [
    h(
      "div",
      "actions",
      tournament && deal && button(`Play deal ${deal}`, () => playDeal(tournament, deal, { replace: true }), "primary"),
      h("a", { class: `button ${deal ? "" : "primary"}`, href: `#/t/${state.tournament}`, "data-key": "table" }, label),
      sealed === false && [linkButton("Replay", `#/replay/${race.id}`), linkButton("Review", `#/review/${race.id}`)],
    ),
    sealed && h("p", "muted fine-print", SEALED),
  ];
}

/** After a deal that was played alone, the next one is a click away. @param {Room} room @param {Race} race */
function afterAttempt(room, race) {
  const element = h("div", "stack snug");
  const draw = (/** @type {Tournament | null} */ tournament) => {
    const { you, deals, phase, total } = tournament?.view ?? {};
    redraw(element, [you?.playable, deals, phase, total], () => waysOn(tournament, room, race));
  };
  return { element, draw };
}

/** It is empty until the race is over. @param {Room} room @param {Race} race @param {AbortSignal} signal */
export function tournamentResultPanel(room, race, signal) {
  const element = h("section", { class: "result", "aria-label": "Result" });
  const onward = room.state.idle_limit_s ? afterRound(room, race) : afterAttempt(room, race);
  /** @type {Tournament | null} */
  let tournament = null;
  // If the tournament cannot be had, the link to its page is still shown, and that page says why.
  Tournament.follow(room.session, room.state.tournament ?? "", signal).then(
    (followed) => {
      tournament = followed;
    },
    () => {},
  );
  const draw = () => {
    if (!race.over) return;
    const [rows, me] = [standingsOf(race), room.session.player?.id];
    redraw(element, [rows.map(nameOf), rows.map(ending), me], () => [
      h("div", { role: "alert" }, h("h2", "", headline(room, race))),
      h("div", "scroll", resultTable(rows, [], me)),
      creditNote(rows),
      onward.element,
      reportResult(room.session, rows, race.id),
    ]);
    onward.draw(tournament);
  };
  return { element, draw };
}
