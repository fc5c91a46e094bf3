// Plays a record back: its boards, standings, chart and clock, and the controls that move them.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { session } from "../../net";
import { Playback } from "../../rules";
import { BoardGrid, FollowChooser } from "../../table";
import { Button, raceTime, Scroller } from "../../ui";
import { Bars, ScoreChart } from "../standings";
import { Slider, SpeedSelect, Steps, useTicks } from "./stepping";

const FRAME_MS = 50;

/** The time in the race, and whose board is followed. */
export type ReplayPlace = { ms: number; following: string };

type Parts = Record<"time" | "standings" | "chart" | "boards" | "controls", ComponentChildren>;

type Props = {
  record: Protocol.Record;
  from?: ReplayPlace;
  /** Lays the parts out. */
  children: (parts: Parts, place: ReplayPlace) => ComponentChildren;
};

export function ReplayPlayer({ record, from = { ms: 0, following: "all" }, children }: Props) {
  const playback = useMemo(() => {
    const opened = new Playback(record);
    if (from.ms > 0) opened.seek(from.ms);
    return opened;
  }, [record]);
  // It opens paused: the link may be a challenge, and the moves would give the deal away.
  const clock = useSignal({ running: false });
  const [speed, held, following] = [useSignal(2), useSignal(false), useSignal(from.following)];
  const lastFrame = useRef(0);

  /** The playback changes in place, so every change of it ends here, with a new value that draws it. */
  function show(running: boolean) {
    lastFrame.current = performance.now();
    clock.value = { running: running && !playback.over };
  }
  function seek(ms: number) {
    playback.seek(ms);
    show(clock.value.running);
  }
  function step(moves: number) {
    playback.step(moves);
    show(false);
  }
  function playOrPause() {
    if (playback.over) playback.step(-Infinity);
    show(!clock.value.running);
  }
  const { running } = clock.value;
  useTicks(running && FRAME_MS, () =>
    held.value ? show(true) : seek(playback.ms + (performance.now() - lastFrame.current) * speed.value),
  );

  const { game, ms, length, curves } = playback;
  const rows = playback.standings();
  const parts = {
    time: <span class="clock">{raceTime(ms)}</span>,
    standings: <Bars game={game} rows={rows} most={rows.length} me={session.me} ranked timed />,
    chart: <ScoreChart players={record.players} curves={curves} goal={game.goal} length={length} at={ms} />,
    boards: (
      <Scroller kind="board-area" label="Boards">
        <BoardGrid game={game} rows={rows} following={following.value} me={session.me} />
      </Scroller>
    ),
    controls: (
      <div class="controls transport">
        <Steps step={step} playOrPause={playOrPause}>
          <Button action={playOrPause} kind="toggle">
            {running ? "Pause" : "Play"}
          </Button>
        </Steps>
        <SpeedSelect speed={speed} />
        <Slider label="Time in the race" at={ms} spoken={raceTime(ms)} length={length} seek={seek} held={held} />
        <FollowChooser
          rows={rows}
          following={following.value}
          choose={(chosen) => {
            following.value = chosen;
          }}
        />
      </div>
    ),
  };
  return <>{children(parts, { ms, following: following.value })}</>;
}
