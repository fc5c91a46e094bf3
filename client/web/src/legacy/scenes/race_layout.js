// Lays out a race: the boards, with the clock, the standings and the controls around them.

import { ranked } from "../../rules/standings";
import { h, redraw, setText } from "../parts/dom.js";
import { castersNote } from "../parts/staff.js";
import { Bars } from "../parts/standings.js";
import { roomName } from "../parts/tournament_wording.js";
import { clock } from "../parts/wording.js";
import { ownClock } from "./own_clock.js";

/** @import {Race} from "../../net/race" */
/** @import {Room} from "../../net/room" */
/** @import {Child} from "../parts/dom.js" */

const HURRY_MS = 30_000;

/** Everybody who has a rank in the race, best first. @param {Race} race */
export const standingsOf = (race) => ranked([...race.rows, ...(race.ranksGhosts ? race.ghosts : [])]);

/** @param {Room} room @param {Race} race @param {Child} boards @param {Child} controls */
export function raceLayout(room, race, boards, controls) {
  const timer = h("span", { class: "clock", role: "timer", "aria-label": "Time left" });
  const where = h("span", "muted");
  // On a phone the standings lie above the cards, and must leave them room.
  const narrow = matchMedia("(max-width: 760px)");
  const [few, many, whole] = [room.state.daily ? 4 : 3, 10, 100].map((most) => new Bars(race.game, most));
  let bars = many;
  const { practice } = room.state;
  const own = ownClock(race);
  const casters = h("div", "casters");
  const heading = h("header", "", h("div", "", h("h1", "", race.game.title), where), !practice && timer);
  const element = h(
    "div",
    "race-layout",
    h("aside", "side", heading, !practice && own.element, casters, bars.element),
    h("div", "board-area", boards),
    h("div", "controls", controls),
  );
  const draw = () => {
    const { quick, rated } = room.state;
    const facts = [
      roomName(room.state),
      !race.ranksGhosts && race.ghosts.length > 0 && "with marks to beat",
      quick && (rated ? "rated" : "unrated"),
      room.watching && `${room.watching} watching`,
    ];
    setText(where, facts.filter(Boolean).join(" · "));
    setText(timer, race.over ? "" : clock(Math.ceil(race.timeLeft / 1000)));
    timer.classList.toggle("hurry", race.timeLeft < HURRY_MS);
    own.draw();
    redraw(casters, [room.state.casters], () => castersNote(room));
    element.classList.toggle("over", race.over);
    // Whoever watches a sealed deal is shown no cards, so the standings take the boards' place.
    const boardless = Boolean(room.state.tournament) && !race.own && !race.rivals.size;
    element.classList.toggle("boardless", boardless);
    const fitting = boardless ? whole : narrow.matches ? few : many;
    if (fitting !== bars) bars.element.replaceWith(fitting.element);
    bars = fitting;
    const rows = ranked([...race.rows, ...race.ghosts]);
    bars.show(rows, room.session.player?.id, race.ranksGhosts && rows.length > 1);
  };
  return { element, draw };
}
