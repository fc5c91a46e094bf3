// A name is asked for only when it is first needed.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { absolute, noteOffered, session, useSessionEvent } from "../../net";
import { Button, dialog, Field, Form, go, QrCode, route, Submit, TextBox } from "../../ui";
import { LessonOffer, pastOffer } from "./lesson_offer";

type Props = { signedIn?: () => unknown };

type CodeProps = { action: (code: string) => Promise<unknown>; verb?: string; children?: ComponentChildren };

export const Panel = ({ title, note, children }: { title: string; note?: string; children: ComponentChildren }) => (
  <section class="panel">
    <h2>{title}</h2>
    {note && <p class="muted">{note}</p>}
    {children}
  </section>
);

/** Its children are further buttons. A scanned QR code brings its link code in the address. */
export function CodeForm({ action, verb = "Sign in", children }: CodeProps) {
  const scanned = route.value.query.get("code") ?? "";
  return (
    <Form action={({ code }) => action(code)}>
      <Field label="Link code or recovery key">
        <TextBox name="code" defaultValue={scanned} />
      </Field>
      <div class="actions">
        {children}
        <Submit>{verb}</Submit>
      </div>
    </Form>
  );
}

async function signInByCode(code: string) {
  await session.signIn({ code });
  if (route.value.query.has("code")) go("/account", { replace: true });
}

/** The panel for somebody who has a name already. */
export const Returning = ({ signedIn }: Props) => (
  <Panel
    title="Played here before"
    note="Get a link code from the Account page on your other device, or use your recovery key."
  >
    <CodeForm action={(code) => signInByCode(code).then(signedIn)} />
  </Panel>
);

/** The other device does the scanning, because a phone's camera never opens a site that is on its home screen. */
const proveName = (invite?: string) =>
  dialog("Sign in to your name", (close) => (
    <>
      <div class="link-box">
        <div class="muted">
          On the device where you are signed in, scan the QR code or choose Link a device under Account. Then type its
          code here.
        </div>
        <QrCode url={absolute("#/account/link")} invite={invite} />
      </div>
      <CodeForm action={(code) => session.signIn({ code }).then(() => close("proved"))}>
        <Button action={close}>Cancel</Button>
      </CodeForm>
    </>
  ));

/** Once a name is refused as taken, it offers to sign in as that player, and then submits its form again. */
export function NewNameField() {
  const [taken, setTaken] = useState(false);
  const offer = useRef<HTMLButtonElement>(null);
  useSessionEvent("name_taken", () => setTaken(true));
  async function claim() {
    const form = offer.current?.form;
    const invite = form?.querySelector<HTMLInputElement>("[name=invite]")?.value;
    if ((await proveName(invite)) && form?.isConnected) form.requestSubmit();
  }
  return (
    <>
      <Field label="Your name">
        <TextBox name="name" autofocus autocomplete="nickname" onInput={() => setTaken(false)} />
      </Field>
      {taken && (
        <Button action={claim} ref={offer}>
          That is me
        </Button>
      )}
    </>
  );
}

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
