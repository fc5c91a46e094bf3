// What this feature needs from parts that are not converted yet.

import type { ComponentChildren } from "preact";

export const Scroller = ({ kind, label, children }: { kind: string; label: string; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard can scroll only what it can reach.
  <section class={kind} aria-label={label} tabIndex={0}>
    {children}
  </section>
);
