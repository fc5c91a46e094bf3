// Mounts code that is not converted yet. It goes with the rest of this folder.

import { useLayoutEffect, useRef } from "preact/hooks";
import { awaiting, session } from "../net";
import { landing, messageOf, type Route, screenTitle } from "../ui";
import { linkButton } from "./parts/controls.js";
import { type Child, fill, h } from "./parts/dom.js";
import { ScreenContext } from "./parts/screen_context.js";

type Build = (context: ScreenContext) => unknown;

const trouble = (error: unknown) =>
  h(
    "div",
    "page narrow centred",
    h("h1", "", "That did not work"),
    h("p", "muted", messageOf(error)),
    linkButton("Back to the lobby", "#/", "primary"),
  );

/** Builds again when `visit` changes. A converted screen may use it for a piece that is still another part's. */
export function Legacy({ build, visit }: { build: Build; visit?: number }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const shown = new AbortController();
    const context = new ScreenContext(session, shown.signal);
    const show = (content: unknown) => {
      if (shown.signal.aborted || !host.current) return;
      if (visit) landing.value = context.landing ?? "";
      fill(host.current, content as Child);
    };
    awaiting(Promise.resolve(context).then(build).catch(trouble).then(show));
    return () => {
      shown.abort();
      if (visit) screenTitle.value = landing.value = "";
    };
  }, [visit]);
  return <div class="legacy" ref={host} />;
}

export const legacyScreen = (build: Build) => (route: Route) => <Legacy build={build} visit={route.visit} />;
