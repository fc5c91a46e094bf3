// A name is asked for only when it is first needed.

import type { ComponentChildren } from "preact";
import { noteOffered, session, useSessionEvent } from "../../net";
import { Button, dialog, Field, Form, Submit, TextBox } from "../../ui";
import { LessonOffer, pastOffer } from "./lesson_offer";

export const NewNameField = () => (
  <Field label="Your name">
    <TextBox name="name" autofocus autocomplete="nickname" />
  </Field>
);

type Props = { signedIn?: () => unknown };

/** Its children are further buttons. */
export const NameForm = ({ signedIn, children }: Props & { children?: ComponentChildren }) => (
  <Form action={({ name }) => session.signIn({ name }).then(signedIn)}>
    <NewNameField />
    <div class="actions">
      {children}
      <Submit>Continue</Submit>
    </div>
  </Form>
);

/** The heading and the form for somebody who has a name already. */
export const CodeForm = ({ signedIn }: Props) => (
  <>
    <h2>Played here before</h2>
    <p class="muted">Get a link code from the Account page on your other device, or use your recovery key.</p>
    <Form action={({ code }) => session.signIn({ code }).then(signedIn)}>
      <Field label="Link code or recovery key">
        <TextBox name="code" />
      </Field>
      <div class="actions">
        <Submit>Sign in</Submit>
      </div>
    </Form>
  </>
);

function NameQuestion({ close }: { close: (answer?: string) => void }) {
  // What the player was about to begin here must not begin by itself while they are in another tab.
  useSessionEvent("player", (elsewhere) => elsewhere && close("elsewhere"));
  return (
    <>
      <p class="muted">
        Rivals will see it. There is no password: this browser remembers you.{" "}
        <a href="#/account" tabIndex={-1}>
          Played here before?
        </a>
      </p>
      <NameForm signedIn={close}>
        <Button action={close}>Cancel</Button>
      </NameForm>
      <LessonOffer />
    </>
  );
}

/** Resolves to whether there is a player now. */
export async function named() {
  await session.resume().catch(() => {});
  if (session.player) return true;
  const answer = await dialog("Choose a name", (close) => <NameQuestion close={close} />);
  if (session.player) noteOffered();
  return session.player !== null && answer !== "elsewhere";
}

/** As `named`, for a step that can lead to a clock. A newcomer who got their name elsewhere is offered the lessons now. */
export const namedToPlay = async () => (await named()) && pastOffer();
