// Keeps a screen's position in its address, so that Back and a reload return to it.

import { useLayoutEffect, useState } from "preact/hooks";
import { useTicks } from "./stepping";

// Browsers refuse a page that rewrites its address at every frame, or at every step of a slider.
const KEEP_EVERY_MS = 400;

/** A field that is false is left out of the address's query. */
export function useKeptPlace(fields: Record<string, string | number | false>) {
  const kept = Object.entries(fields).flatMap(([name, value]) => (value === false ? [] : [[name, String(value)]]));
  const [path] = useState(location.hash.split("?")[0]);
  const hash = kept.length ? `${path}?${new URLSearchParams(kept)}` : path;
  function keep() {
    if (location.hash !== hash && location.hash.split("?")[0] === path) history.replaceState(history.state, "", hash);
  }
  useTicks(location.hash !== hash && KEEP_EVERY_MS, keep);
  useLayoutEffect(() => {
    // A click may lead elsewhere before the next tick.
    addEventListener("click", keep, true);
    return () => removeEventListener("click", keep, true);
  });
}
