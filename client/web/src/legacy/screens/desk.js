// The caster's desk: every board of a room or a tournament, and the switches of its overlay.

import { Coverage } from "../../net/coverage";
import { gameNamed } from "../../rules/games";
import { boardFrames, byName } from "../../table/board_frame.js";
import { chatPanel } from "../parts/chat.js";
import { button, linkButton, playerName } from "../parts/controls.js";
import { arrange, h, redraw, setText } from "../parts/dom.js";
import { reshow } from "../parts/navigation.js";
import { isCaster, staffButton } from "../parts/staff.js";
import { Bars } from "../parts/standings.js";
import { officialsPanel } from "../parts/tournament_officials.js";
import { nameOf } from "../parts/wording.js";
import { storyOf } from "../scenes/overlay_story.js";
import { startButton } from "../scenes/room_parts.js";
import { overlayPreview, streamButton } from "../scenes/streaming.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */
/** @typedef {Named & {player: string}} Subject */

const MOST_BARS = 10;

/** @param {Coverage} coverage @param {string} label @param {Protocol.Overlay} choice @param {string} [spoken] */
function switchTo({ venue, choice: now }, label, choice, spoken = label) {
  const pressed = now.show === choice.show && String(now.players) === String(choice.players);
  const attributes = { "aria-pressed": pressed, "aria-label": spoken };
  return button(label, () => venue.ask("set_overlay", choice), "small switch-to", attributes);
}

/** A player goes beside whoever was chosen last. @param {Coverage} coverage @param {Subject} subject */
function playerSwitches(coverage, subject) {
  const { player } = subject;
  const { players } = coverage.choice;
  const pair = players.includes(player) ? players : [...players.slice(-1), player];
  return [
    switchTo(coverage, "Show", { show: "players", players: [player] }, `Show ${nameOf(subject)}`),
    pair.length === 2 &&
      switchTo(coverage, "Side by side", { show: "players", players: pair }, `${nameOf(subject)} side by side`),
  ];
}

/** Those who can be shown before any cards are out. @param {Coverage} coverage @returns {Subject[]} */
const expected = ({ tournament, rooms }) =>
  tournament?.view.rows.filter(({ status }) => status === "entered") ??
  rooms[0].state.players.map((player) => ({ ...player, player: player.id }));

/** @param {Coverage} coverage @param {Game} game */
function everyBoard(coverage, game) {
  const [element, frameOf] = [h("div", "desk-boards"), boardFrames(game)];
  /** @type {Map<string, Record<"tile" | "view" | "switches", HTMLElement>>} */
  const tiles = new Map();
  const tileOf = (/** @type {Subject} */ subject, /** @type {HTMLElement | null} */ frame) => {
    const [view, switches] = [h("div", "view"), h("div", "actions")];
    const parts = tiles.get(subject.player) ?? { tile: h("div", "tile", view, switches), view, switches };
    tiles.set(subject.player, parts);
    redraw(parts.view, [subject.name, Boolean(frame)], () => frame ?? h("strong", "", playerName(subject)));
    const directing = coverage.venue.can("set_overlay");
    redraw(parts.switches, [coverage.choice, directing], () => directing && playerSwitches(coverage, subject));
    parts.tile.classList.toggle("on-air", coverage.choice.players.includes(subject.player));
    return parts.tile;
  };
  const draw = () => {
    const { rows } = coverage;
    const inPlay = coverage.rooms.some(({ running }) => running);
    const others = inPlay ? [] : expected(coverage).filter(({ player }) => !rows.some((row) => row.player === player));
    arrange(element, [
      ...rows.sort(byName).map((row) => tileOf(row, row.board ? frameOf(row) : null)),
      ...others.sort(byName).map((subject) => tileOf(subject, null)),
    ]);
  };
  return { element, draw };
}

/** @param {Coverage} coverage */
function controls(coverage) {
  const { venue, tournament, rooms } = coverage;
  return [
    venue.can("set_overlay") && [
      switchTo(coverage, "The leader", { show: "leader", players: [] }),
      switchTo(coverage, "The table", { show: "table", players: [] }),
    ],
    streamButton(venue.code),
    !tournament && [staffButton(venue), startButton(rooms[0], "small")],
    linkButton(tournament ? "Its page" : "The room", `#/${tournament ? "t" : "r"}/${venue.code}`, "small"),
  ];
}

/** @param {ScreenContext} context */
export async function desk(context) {
  const coverage = await Coverage.open(context.session, context.code, context.signal);
  const { venue, tournament } = coverage;
  const game = gameNamed(venue.staff.game);
  const [boards, bars, chat] = [everyBoard(coverage, game), new Bars(game, MOST_BARS), chatPanel(venue)];
  const officials = tournament && officialsPanel(tournament);
  const [title, status, sight, buttons] = [h("bdi"), h("p", "muted"), h("p", "note"), h("div", "actions")];
  context.title("Caster’s desk");
  context.on("player", reshow); // A caster is sent the live boards only on beginning to watch.
  context.keepDrawing(() => {
    coverage.update(true);
    const story = storyOf(coverage);
    setText(title, story.title);
    setText(status, [story.subtitle, story.news?.[0], story.clock?.join(" ")].filter(Boolean).join(" · "));
    setText(
      sight,
      isCaster(venue)
        ? "You see every card live, so keep this page off the stream. The preview is what the public sees."
        : "You are not a caster here, so you see only the cards that any spectator may.",
    );
    const facts = [
      coverage.choice,
      venue.can("set_overlay"),
      venue.can("appoint"),
      !tournament && coverage.rooms[0].can("start"),
    ];
    redraw(buttons, facts, () => controls(coverage));
    bars.show(story.standings);
    for (const part of [boards, chat, officials]) part?.draw();
  });
  return h(
    "div",
    "desk",
    h("header", "heading", h("div", "", h("h1", "", title), status), buttons),
    h("div", "stack snug", officials?.element, sight, boards.element),
    h("aside", "stack", overlayPreview(venue.code, context.signal), bars.element, chat.element),
  );
}
