// What any screen may need: its title, where it opens, and what it shows when it has nothing.

import { effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Loaded, siteName } from "../net";
import { control } from "./buttons";
import { Page } from "./panels";
import { go } from "./router";
import { messageOf } from "./wording";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const usualTitle = signal("");
const screenTitle = signal("");
/** News of a race takes the place of the screen's title. */
export const titleNews = signal("");
/** A selector for what should be in view when the screen opens, if not its top. */
export const landing = signal("");

effect(() => {
  const first = titleNews.value ? `▶ ${titleNews.value}` : screenTitle.value || usualTitle.value;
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

export const Trouble = ({ message }: { message: string }) => (
  <Page kind="narrow centred" title="That did not work" note={message}>
    {control("Back to the lobby", "#/", "primary")}
  </Page>
);

/** A screen that has no value yet: nothing while it loads, or why it could not. */
export const Pending = ({ of: { error } }: { of: Loaded<unknown> }) =>
  error ? <Trouble message={messageOf(error)} /> : null;

/** Leads elsewhere as soon as it is shown. Back does not return here. */
export function Redirect({ to }: { to: string }) {
  useLayoutEffect(() => go(to, { replace: true }), [to]);
  return null;
}

export const calm = () => reducedMotion.matches;

/** Call `resized` whenever the element that is given the returned `ref` changes its size. */
export function useResize(resized: (width: number) => void) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => resized(contentRect.width));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return ref;
}

/** Hear of each key that is pressed outside a dialog, with neither Ctrl nor Alt, while the component is shown. */
export function useKeys(pressed: (event: KeyboardEvent) => void) {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) =>
      event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog") || pressed(event);
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  });
}
