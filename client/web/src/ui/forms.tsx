// Forms and their fields. A field keeps its own value, and the form's action is given them all by name.

import type { ComponentChildren, PartialInputHTMLAttributes, TargetedEvent } from "preact";
import { useState } from "preact/hooks";
import { type Options, useAction } from "./buttons";

const MAX_REASON_LENGTH = 200;

export type FormFields = Record<string, string>;
export type FormAction = (fields: FormFields) => unknown;

type FormProps = { kind?: string; action: FormAction; children: ComponentChildren };

/** It is busy until its action has settled, and shows why that failed. */
export function Form({ kind = "stack", action, children }: FormProps) {
  const [problem, setProblem] = useState("");
  const { busy, run } = useAction(setProblem);
  function submitted(event: TargetedEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget)) as FormFields;
    run(() => {
      setProblem("");
      // The browser's own check takes spaces for an answer.
      const blank = Object.keys(fields).find((name) => fields[name] && !fields[name].trim());
      if (blank) throw new Error(`The ${blank} cannot be only spaces`);
      return action(fields);
    });
  }
  return (
    <form class={kind} aria-busy={busy} onSubmit={submitted}>
      {children}
      <p class="problem" role="alert">
        {problem || null}
      </p>
    </form>
  );
}

type FieldProps = { label: string; hidden?: boolean; children: ComponentChildren };

export const Field = ({ label, hidden, children }: FieldProps) => (
  // biome-ignore lint/a11y/noLabelWithoutControl: Its child is the control.
  <label class="field" hidden={hidden}>
    <span>{label}</span>
    {children}
  </label>
);

type InputProps = Omit<PartialInputHTMLAttributes<HTMLInputElement>, "role" | "type" | "list">;

export const TextBox = (attributes: InputProps) => (
  <input type="text" required maxLength={256} autocomplete="off" spellcheck={false} {...attributes} />
);

export const NumberBox = (attributes: InputProps) => <input type="number" required {...attributes} />;

/** It may be left empty. */
export const ReasonField = ({ label }: { label: string }) => (
  <Field label={label}>
    <TextBox name="reason" required={false} maxLength={MAX_REASON_LENGTH} />
  </Field>
);

export const Tick = ({ children, ...attributes }: InputProps) => (
  <label class="switch">
    <input type="checkbox" {...attributes} />
    {children}
  </label>
);

type SelectProps<Value extends string> = {
  options: Options<Value>;
  chosen?: string;
  choose?: (value: Value) => unknown;
  name?: string;
  label?: string;
  disabled?: boolean;
};

/** An arrow key changes its choice at once, so a list of things to do is a `Menu` of buttons. */
export function Select<Value extends string>({ options, chosen, choose, label, ...attributes }: SelectProps<Value>) {
  return (
    <select aria-label={label} onChange={(event) => choose?.(event.currentTarget.value as Value)} {...attributes}>
      {options.map(([value, text]) => (
        <option key={value} value={value} selected={value === chosen}>
          {text}
        </option>
      ))}
    </select>
  );
}
