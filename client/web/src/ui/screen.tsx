// What any screen may need: its title, where it opens, and what it shows when it has nothing.

import { effect, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { type Loaded, siteName } from "../net";
import { LinkButton } from "./buttons";
import { go } from "./router";
import { messageOf } from "./wording";

const screenTitle = signal("");
/** News of a race takes the place of the screen's title. */
export const titleNews = signal("");
/** A selector for what should be in view when the screen opens, if not its top. */
export const landing = signal("");

effect(() => {
  const first = titleNews.value ? `▶ ${titleNews.value}` : screenTitle.value;
  document.title = [first, siteName()].filter(Boolean).join(" · ");
});

/** Give a signal this value while the component is shown. */
export function useSetting<Value>(target: { value: Value }, value: Value, otherwise: Value) {
  useLayoutEffect(() => {
    target.value = value;
    return () => {
      target.value = otherwise;
    };
  }, [target, value, otherwise]);
}

export const useTitle = (title = "") => useSetting(screenTitle, title, "");

export const useLanding = (selector: string) => useSetting(landing, selector, "");

export function Trouble({ message }: { message: string }) {
  return (
    <div class="page narrow centred">
      <h1>That did not work</h1>
      <p class="muted">{message}</p>
      <LinkButton href="#/" kind="primary">
        Back to the lobby
      </LinkButton>
    </div>
  );
}

/** A screen that has no value yet: nothing while it loads, or why it could not. */
export const Pending = ({ of: { error } }: { of: Loaded<unknown> }) =>
  error ? <Trouble message={messageOf(error)} /> : null;

/** Leads elsewhere as soon as it is shown. Back does not return here, unless `replace` is false. */
export function Redirect({ to, replace = true }: { to: string; replace?: boolean }) {
  useLayoutEffect(() => go(to, { replace }), [to, replace]);
  return null;
}

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
