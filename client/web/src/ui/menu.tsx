// A list of things to do. It is no `select`, whose choice an arrow key changes, and even Esc then commits.

import { Button, type Options } from "./buttons";
import { choice } from "./dialogs";

type Props<Value extends string> = { label: string; options: Options<Value>; action(value: Value): unknown };

/** A button that offers each option as a button of a dialog. */
export function Menu<Value extends string>({ label, options, action }: Props<Value>) {
  async function open() {
    const chosen = await choice(label, null, [["", "Cancel", "quiet"], ...options]);
    if (chosen) await action(chosen);
  }
  return <Button action={open}>{label}…</Button>;
}
