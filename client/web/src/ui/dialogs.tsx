// Dialogs. Each is opened by a call, which resolves when it closes.

import { type ComponentChildren, render } from "preact";
import { Button, Submit } from "./buttons";
import { Form, type FormAction, type FormFields } from "./forms";

export type Close = (answer?: string) => void;

/** Resolves to what `close` was given, or to "". `body` is a component: it may read signals and use hooks. */
export function dialog(title: string, body: (close: Close) => ComponentChildren): Promise<string> {
  const element = document.body.appendChild(document.createElement("dialog"));
  element.ariaLabel = title;
  const Body = () => (
    <>
      <h2 tabIndex={-1}>{title}</h2>
      {body((answer) => element.close(answer))}
    </>
  );
  render(<Body />, element);
  element.showModal();
  return new Promise((resolve) => {
    element.onclose = () => {
      render(null, element);
      element.remove();
      resolve(element.returnValue);
    };
  });
}

export function closeDialogs() {
  for (const element of document.querySelectorAll("dialog")) element.close();
}

type Choice<Answer> = readonly [answer: Answer, label: string, kind?: string];

/** A dialog that ends in a button for each answer. */
const question = (title: string, body: ComponentChildren, choices: Choice<string>[]) =>
  dialog(title, (close) => (
    <>
      {body}
      <div class="actions">
        {choices.map(([answer, label, kind]) => (
          <Button key={label} kind={kind} action={() => close(answer)}>
            {label}
          </Button>
        ))}
      </div>
    </>
  ));

/** Something to read, with one button that closes it. */
export const infoDialog = (title: string, body: ComponentChildren, verb = "Close") =>
  question(title, body, [["", verb, "primary"]]);

/** Resolves to the answer of the button that was pressed, or to "" after Esc. */
export function choice<Answer extends string>(
  title: string,
  text: ComponentChildren,
  choices: (Choice<Answer | ""> | false)[],
) {
  const offered = choices.filter((each) => each !== false);
  return question(title, text && <p class="muted">{text}</p>, offered) as Promise<Answer | "">;
}

export const confirmed = async (title: string, consequence: ComponentChildren, verb: string, kind = "danger") =>
  (await choice(title, consequence, [
    ["", "Cancel"],
    ["yes", verb, kind],
  ])) === "yes";

/** It closes when the action has succeeded, and otherwise says why that failed. */
export function formDialog(
  { title, verb, kind, action }: { title: string; verb: string; kind?: string; action: FormAction },
  fields: ComponentChildren,
) {
  return dialog(title, (close) => {
    async function act(values: FormFields) {
      await action(values);
      close();
    }
    return (
      <Form action={act}>
        {fields}
        <div class="actions">
          <Button action={close}>Cancel</Button>
          <Submit kind={kind}>{verb}</Submit>
        </div>
      </Form>
    );
  });
}
