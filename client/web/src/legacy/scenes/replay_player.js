// Plays a record back: its boards, standings, chart and clock, and the controls that move them.

import { Playback } from "../../rules/playback";
import { BoardGrid } from "../../table/board_grid.js";
import { Chart } from "../parts/chart.js";
import { button, select } from "../parts/controls.js";
import { h, setText } from "../parts/dom.js";
import { replayStandings } from "../parts/replay_standings.js";
import { stepButton, stepKeys } from "../parts/stepping.js";
import { raceTime } from "../parts/wording.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

const FRAME_MS = 50;
const SPEEDS = [0.5, 1, 2, 4, 8, 16];

/** Its elements, for a screen to lay out. @param {ScreenContext} context @param {Protocol.Record} record */
export function replayPlayer(context, record) {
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

  const transport = h("div", "actions", stepButton(-1, step), toggle, stepButton(1, step), speed);
  return {
    boards: h("div", "board-area", boards.element),
    controls: h("div", "controls", transport, seeker, boards.chooser),
    standings: bars.element,
    chart: chart.element,
    time,
  };
}
