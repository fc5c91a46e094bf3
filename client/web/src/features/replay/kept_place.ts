// Keeps a screen's position in its address, so that Back and a reload return to it.

import { useLayoutEffect } from "preact/hooks";

// Browsers refuse a page that rewrites its address at every step of a slider.
const SETTLED_MS = 300;

/** A field that is false is left out of the address's query. */
export function useKeptPlace(fields: Record<string, string | number | false>) {
  const kept = Object.entries(fields).flatMap(([name, value]) => (value === false ? [] : [[name, String(value)]]));
  const query = String(new URLSearchParams(kept));
  useLayoutEffect(() => {
    const [path] = location.hash.split("?");
    function keep() {
      const hash = query ? `${path}?${query}` : path;
      if (location.hash !== hash && location.hash.split("?")[0] === path) history.replaceState(history.state, "", hash);
    }
    const timer = setTimeout(keep, SETTLED_MS);
    // A click may lead elsewhere before the timer has run.
    addEventListener("click", keep, true);
    return () => {
      clearTimeout(timer);
      removeEventListener("click", keep, true);
    };
  }, [query]);
}
