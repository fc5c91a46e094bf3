// Listeners and subscriptions that last as long as a component.

import { useLayoutEffect, useRef } from "preact/hooks";
import { session } from "./page_session";
import type { SessionEvents } from "./session";

/** Run `start` once, with a signal that fires when the component goes, before its successor starts. */
export function useWhileShown(start: (until: AbortSignal) => unknown) {
  useLayoutEffect(() => {
    const shown = new AbortController();
    start(shown.signal);
    return () => shown.abort();
  }, []);
}

export function useSessionEvent<Type extends keyof SessionEvents>(
  type: Type,
  listener: (event: SessionEvents[Type]) => unknown,
) {
  const latest = useRef(listener);
  latest.current = listener;
  useWhileShown((until) => session.on(type, (event) => latest.current(event), until));
}
