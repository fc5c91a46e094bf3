// What most pages are made of: panels, and rows of buttons.

import type { ComponentChild, ComponentChildren, ComponentProps, VNode } from "preact";
import { Button, LinkButton } from "./buttons";
import { classes } from "./wording";

type PanelProps = {
  title: string;
  /** A few quiet words after the title. */
  aside?: string;
  /** With a label, it is a region of the page. */
  label?: string;
  kind?: string;
  /** The controls beside the title. */
  tools?: ComponentChildren;
  children: ComponentChildren;
};

export function Panel({ title, aside, label, kind, tools, children }: PanelProps) {
  const heading = <h2>{aside ? [title, " ", <span class="muted">{aside}</span>] : title}</h2>;
  return (
    <section class={classes("panel", kind)} aria-label={label}>
      {tools ? <header class="heading">{[heading, tools]}</header> : heading}
      {children}
    </section>
  );
}

/** A link if `does` is an address, and otherwise a button. */
export type Action = [label: string, does: string | (() => unknown), kind?: string, more?: More];
type More = Pick<ComponentProps<typeof Button>, "aria-label" | "disabled">;

export function control(...[label, does, kind, more]: Action) {
  const look = { kind, children: label };
  return typeof does === "string" ? <LinkButton href={does} {...look} /> : <Button action={does} {...look} {...more} />;
}

type ActionsProps = { of: (Action | Exclude<ComponentChild, object> | VNode)[]; small?: boolean; kind?: string };

/** Each item is an action, an element, or false for one that does not apply. */
export function Actions({ of, small, kind }: ActionsProps) {
  const sized = ([label, does, kind, more]: Action) => control(label, does, classes(kind, small && "small"), more);
  return <div class={classes("actions", kind)}>{of.map((each) => (Array.isArray(each) ? sized(each) : each))}</div>;
}
