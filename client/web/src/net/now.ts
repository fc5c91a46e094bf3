// The time, for whatever shows a clock.

import { signal } from "@preact/signals";

const TICK_MS = 200;

let timer = 0;
const ticks = signal(0, {
  watched() {
    timer = setInterval(() => ticks.value++, TICK_MS);
  },
  unwatched: () => clearInterval(timer),
});

/** `performance.now()`. A component or an effect that calls this runs again five times a second. */
export function now() {
  ticks.value;
  return performance.now();
}
