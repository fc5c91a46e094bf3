// Buttons, and links that look like them.

import { useSignal } from "@preact/signals";
import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { notify } from "./notices";
import { classes, messageOf } from "./wording";

/** `run` does nothing while its last action is unfinished, and passes a failure on in words. */
export function useAction(failed: (message: string) => void = notify) {
  const busy = useSignal(false);
  async function run(action: () => unknown) {
    if (busy.peek()) return;
    busy.value = true;
    try {
      await action();
    } catch (error) {
      failed(messageOf(error));
    } finally {
      busy.value = false;
    }
  }
  return { busy: busy.value || undefined, run };
}

/** `kind` is any of `primary`, `danger`, `quiet` and `small`, and further classes. */
type Look = { kind?: string; children?: ComponentChildren };
type Attributes = Omit<ButtonHTMLAttributes, "class" | "onClick" | "role" | "type">;

/** It is busy until the promise that `action` returns has settled, and shows a failure as a notice. */
export function Button({ action, kind, ...attributes }: Look & Attributes & { action: () => unknown }) {
  const { busy, run } = useAction();
  const look = classes("button", kind);
  return <button type="button" class={look} aria-busy={busy} onClick={() => run(action)} {...attributes} />;
}

export const LinkButton = ({ kind, ...link }: Look & { href: string }) => (
  <a class={classes("button", kind)} {...link} />
);

export const Submit = ({ kind = "primary", ...label }: Look) => (
  <button type="submit" class={classes("button", kind)} {...label} />
);

export type Options<Value extends string = string> = readonly (readonly [value: Value, label: string])[];

type TabsProps<Value extends string> = {
  label: string;
  options: Options<Value>;
  chosen: string;
  choose: (value: Value) => unknown;
};

export function Tabs<Value extends string>({ label, options, chosen, choose }: TabsProps<Value>) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: These buttons are no fields of a form.
    <div class="tabs" role="group" aria-label={label}>
      {options.map(([value, text]) => (
        <Button key={value} kind="tab" aria-pressed={value === chosen} action={() => choose(value)}>
          {text}
        </Button>
      ))}
    </div>
  );
}
