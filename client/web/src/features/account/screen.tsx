// Signing in without a password, other devices, and leaving for good.

import { ask, session, useData, useWhileShown } from "../../net";
import {
  Button,
  Field,
  formDialog,
  go,
  LinkButton,
  Pending,
  PlayerName,
  type Route,
  TextBox,
  useAction,
  useLanding,
  useTitle,
} from "../../ui";
import { PreferenceSwitches } from "../games";
import { deviceLine, switchPlayer } from "./devices";
import { CodeForm, NameForm, Panel, Returning } from "./naming";
import { linkDevice, makeRecoveryKey } from "./secrets";

async function erase(name: string) {
  await ask("delete_account", { name });
  session.signOut("Your account is deleted");
}

const askToErase = () =>
  formDialog(
    { title: "Delete your account?", verb: "Delete for good", kind: "danger", action: ({ name }) => erase(name) },
    <Field label="Type your name to confirm">
      <TextBox name="name" />
    </Field>,
  );

function SignedIn({ player, parts, query }: Route & { player: Protocol.Player }) {
  const data = useData(["devices"], () => ask("devices"));
  useLanding(query.has("code") ? "[name=code]" : "");
  const { run } = useAction();
  // The QR code of "That is me" leads here.
  useWhileShown(() => parts[0] === "link" && run(linkDevice));
  if (!data.value) return <Pending of={data} />;
  return (
    <div class="page narrow">
      <header class="heading">
        <h1>
          <PlayerName player={player} />
        </h1>
        <div class="actions">
          {session.moderator && <LinkButton href="#/moderation">Moderation</LinkButton>}
          <LinkButton href={`#/player/${player.id}`}>Your profile</LinkButton>
        </div>
      </header>
      <Panel title="Play">
        <PreferenceSwitches />
      </Panel>
      <Panel title="Devices">
        <ul class="lines">{data.value.devices.map(deviceLine)}</ul>
        <Button action={linkDevice}>Link a device</Button>
      </Panel>
      <Panel title="Recovery key" note="It restores your account if you lose every device.">
        <Button action={makeRecoveryKey}>{data.value.has_recovery_key ? "Replace the key" : "Make a key"}</Button>
      </Panel>
      <Panel
        title="Use another name of yours"
        note="This browser then signs out of its present account. Results are not merged."
      >
        <CodeForm action={switchPlayer} verb="Switch" />
      </Panel>
      <Panel
        title="Delete the account"
        note="Your name is blanked in records, and held for 30 days. Rivals keep their results."
      >
        <Button action={askToErase} kind="danger">
          Delete…
        </Button>
      </Panel>
    </div>
  );
}

export function AccountScreen(route: Route) {
  useTitle("Account");
  if (session.player) return <SignedIn {...route} player={session.player} />;
  return (
    <div class="page narrow">
      <h1>Sign in</h1>
      <Panel title="New here" note="A name is all that you need.">
        <NameForm signedIn={() => go("/")} />
      </Panel>
      <Returning />
    </div>
  );
}
