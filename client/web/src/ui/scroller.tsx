// A part of a screen that scrolls by itself.

import type { ComponentChildren } from "preact";

export const Scroller = ({ kind, label, ...rest }: { kind: string; label: string; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard can scroll only what it can reach.
  // biome-ignore lint/a11y/useSemanticElements: It holds no fields of a form.
  <div class={kind} role="group" aria-label={label} tabIndex={0} {...rest} />
);
