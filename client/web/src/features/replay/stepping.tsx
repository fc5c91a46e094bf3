// Going through a line of moves: by button, by key, by slider, or by itself.

import "./replay.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, Select } from "../../ui";

const SPEEDS = [0.5, 1, 2, 4, 8, 16].map((factor) => [String(factor), `${factor}×`] as const);
const STEP_OF_KEY: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

// While a slider's knob is held, playing must wait, or it would pull the knob from under the finger.
let knobHeld = false;
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (knobHeld = false));

/** Call `tick` at this interval with the time that has really passed, or not at all while it is false. */
export function useTicks(everyMs: number | false, tick: (passedMs: number) => void) {
  const latest = useRef(tick);
  latest.current = tick;
  useLayoutEffect(() => {
    if (!everyMs) return;
    let last = performance.now();
    const timer = setInterval(() => {
      const passed = performance.now() - last;
      last += passed;
      if (!knobHeld) latest.current(passed);
    }, everyMs);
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

export const SpeedSelect = ({ speed, choose }: { speed: number; choose: (speed: number) => void }) => (
  <Select label="Speed" options={SPEEDS} chosen={String(speed)} choose={(factor) => choose(Number(factor))} />
);

type SliderProps = { label: string; at: number; spoken: string; length: number; seek: (at: number) => void };

export const Slider = ({ label, at, spoken, length, seek }: SliderProps) => (
  <input
    type="range"
    class="slider"
    max={length}
    value={at}
    aria-label={label}
    aria-valuetext={spoken}
    onInput={(event) => seek(event.currentTarget.valueAsNumber)}
    onPointerDown={() => (knobHeld = true)}
  />
);
