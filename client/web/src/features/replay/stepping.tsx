// Going through a line of moves: by button, by key, by slider, or by itself.

import "./replay.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useWhileShown } from "../../net";
import { Button, Select } from "../../ui";

const SPEEDS = [0.5, 1, 2, 4, 8, 16].map((factor) => [String(factor), `${factor}×`] as const);
const STEP_OF_KEY: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** Call `tick` at this interval, or not at all while it is false. */
export function useTicks(everyMs: number | false, tick: () => void) {
  const latest = useRef(tick);
  latest.current = tick;
  useLayoutEffect(() => {
    if (!everyMs) return;
    const timer = setInterval(() => latest.current(), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
}

type StepsProps = { step: (moves: number) => void; playOrPause: () => void; children: ComponentChildren };

/** The buttons for one move back and on, around its children. While it is shown, the keys work too. */
export function Steps({ step, playOrPause, children }: StepsProps) {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent) {
      const within = (selector: string) => event.target instanceof Element && event.target.closest(selector);
      if (within("select, textarea, dialog, input:not([type=range])") || event.altKey || event.ctrlKey || event.metaKey)
        return;
      if (STEP_OF_KEY[event.key]) step(STEP_OF_KEY[event.key]);
      else if (event.key !== " " || within("button, a")) return;
      else if (!event.repeat) playOrPause();
      event.preventDefault();
    }
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  });
  return (
    <div class="actions steps">
      <Button action={() => step(-1)} aria-label="One move back">
        ‹
      </Button>
      {children}
      <Button action={() => step(1)} aria-label="One move on">
        ›
      </Button>
    </div>
  );
}

export const SpeedSelect = ({ speed }: { speed: { value: number } }) => (
  <Select
    label="Speed"
    options={SPEEDS}
    chosen={String(speed.value)}
    choose={(factor) => {
      speed.value = Number(factor);
    }}
  />
);

type SliderProps = {
  label: string;
  at: number;
  spoken: string;
  length: number;
  seek: (at: number) => void;
  /** It is true while the knob is held. Playing must then wait, or it would pull the knob from under the finger. */
  held: { value: boolean };
};

export function Slider({ label, at, spoken, length, seek, held }: SliderProps) {
  const hold = (holding: boolean) => () => {
    held.value = holding;
  };
  useWhileShown((signal) => {
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, hold(false), { signal });
  });
  return (
    <input
      type="range"
      class="slider"
      min={0}
      max={length}
      value={at}
      aria-label={label}
      aria-valuetext={spoken}
      onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      onPointerDown={hold(true)}
    />
  );
}
