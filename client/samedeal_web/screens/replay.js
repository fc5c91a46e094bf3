// A finished race on one clock, and the way to race its ghosts.

import { Chart } from "../parts/chart.js";
import { absolute, button, copyButton, linkButton, select } from "../parts/controls.js";
import { h, setText } from "../parts/dom.js";
import { go } from "../parts/navigation.js";
import { readyToBegin } from "../parts/one_race.js";
import { replayStandings } from "../parts/replay_standings.js";
import { stepButton, stepKeys } from "../parts/stepping.js";
import { localTime, raceTime } from "../parts/wording.js";
import { gameNamed } from "../rules/games.js";
import { Playback } from "../rules/playback.js";
import { unratedNote } from "../scenes/room_parts.js";
import { BoardGrid } from "../table/board_grid.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

const FRAME_MS = 50;
const SPEEDS = [0.5, 1, 2, 4, 8, 16];
// A record does not say whether its room was private, so this is said of every race.
const LINK_WARNING = "Even for a private race, the link gives the cards and a winning line to whoever has it.";
const VOID_NOTE = "The server’s operator struck out the voided results, and the others are ranked without them.";

/** @param {ScreenContext} context @param {Protocol.Record} record */
function actions({ session }, record) {
  const { race, game, undo, limit_s } = record;
  const challenge = async () => {
    if (!(await readyToBegin(session))) return;
    const room = await session.create({ game, from_race: race, seats: 1, private: true, undo, limit_s });
    await room.ready();
    go(`/r/${room.code}`);
  };
  const file = h("a", { class: "button", href: `api/races/${race}`, download: `samedeal-${race}.json` }, "Save");
  return h(
    "div",
    "actions",
    button("Race this deal", challenge, "primary"),
    copyButton("Copy link", absolute(`replay/${race}`)),
    gameNamed(game).foundations && linkButton("Analyse", `#/analysis/${race}`),
    file,
    record.tournament && linkButton(`Deal ${record.deal_number} of a tournament`, `#/t/${record.tournament}`),
  );
}

/** @param {ScreenContext} context */
export async function replay(context) {
  context.title("Replay");
  const { record } = await context.link.ask("record", { race: context.parts[0] ?? "" });
  const playback = new Playback(record);
  const { game } = playback;
  const [boards, bars] = [new BoardGrid(game), replayStandings(game, context.me)];
  const chart = new Chart(record.players, playback.curves, game.goal, playback.length);
  const time = h("span", "clock");
  // It opens paused: the link may be a challenge, and the moves would give the deal away.
  let running = false;
  let held = false;

  const draw = () => {
    running &&= !playback.over;
    const rows = playback.standings();
    boards.show(rows, context.me);
    bars.show(rows);
    chart.point(playback.ms);
    seeker.valueAsNumber = playback.ms;
    seeker.ariaValueText = raceTime(playback.ms);
    setText(time, raceTime(playback.ms));
    setText(toggle, running ? "Pause" : "Play");
  };
  const playOrPause = () => {
    if (playback.over) playback.step(-Infinity);
    running = !running;
    draw();
  };
  const step = (/** @type {number} */ moves) => {
    running = false;
    playback.step(moves);
    draw();
  };
  const seek = () => {
    playback.seek(Number(seeker.value));
    draw();
  };
  // The clock waits while the knob is held, or it would pull the knob from under the finger.
  const hold = (/** @type {boolean} */ holding) => {
    held = holding;
  };
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, () => hold(false), { signal: context.signal });
  const toggle = button("Play", playOrPause, "toggle");
  const seeker = h("input", {
    type: "range",
    min: 0,
    max: playback.length,
    "aria-label": "Time in the race",
    oninput: seek,
    onpointerdown: () => hold(true),
  });
  const speed = select(
    { "aria-label": "Speed" },
    SPEEDS.map((factor) => [String(factor), `${factor}×`]),
    "2",
  );

  let last = performance.now();
  context.every(FRAME_MS, () => {
    const passed = performance.now() - last;
    last += passed;
    if (!running || held) return;
    playback.seek(playback.ms + passed * Number(speed.value));
    draw();
  });
  stepKeys(context, step, playOrPause);
  draw();

  const heading = h(
    "header",
    "",
    h("div", "", h("h1", "", game.title), h("span", "muted", localTime(record.started_at))),
    time,
  );
  const side = h(
    "aside",
    "side",
    heading,
    h("div", "stack snug", actions(context, record), h("p", "remark", LINK_WARNING)),
    bars.element,
    record.players.some((row) => row.voided) && h("p", "remark", VOID_NOTE),
    unratedNote(record.unrated),
    chart.element,
  );
  const transport = h("div", "actions", stepButton(-1, step), toggle, stepButton(1, step), speed);
  return h(
    "div",
    "race-layout replay",
    side,
    h("div", "board-area", boards.element),
    h("div", "controls", transport, seeker, boards.chooser),
  );
}
