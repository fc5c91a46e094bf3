// Signing in without a password, other devices, and leaving for good.

import { ask, session, useData, useWhileShown } from "../../net";
import {
  Button,
  confirmed,
  Field,
  formDialog,
  go,
  LinkButton,
  localTime,
  messageOf,
  notify,
  Pending,
  PlayerName,
  type Route,
  TextBox,
  useLanding,
  useTitle,
} from "../../ui";
import { PreferenceSwitches } from "../games";
import { CodeForm, NameForm, Returning } from "./naming";
import { linkDevice, makeRecoveryKey } from "./secrets";

const LAST_WAY_IN = "Without another device or a recovery key, you cannot get this account back.";

function DeviceLine({ id, name: given, since, current }: Protocol.Device) {
  const name = given ?? (current ? "This browser" : "A device with no name");
  async function revoke() {
    const risk = current ? LAST_WAY_IN : `It was linked on ${localTime(since)}, and will need a code to sign in again.`;
    if (!(await confirmed(current ? "Sign out here?" : `Sign out ${name}?`, risk, "Sign out"))) return;
    await ask("revoke", { device: id });
    if (current) session.signOut("You are signed out");
  }
  return (
    <li>
      <div>
        <strong>{name}</strong>
        <span class="muted">
          {current && given && "This browser · "}Since {localTime(since)}
        </span>
      </div>
      <Button action={revoke} kind="quiet small">
        Sign out
      </Button>
    </li>
  );
}

async function switchPlayer(code: string) {
  if (session.racing.length) throw new Error("Finish your race first");
  const { devices, has_recovery_key } = await ask("devices");
  const risk = "This is its only device, and it has no recovery key. Cancel and make one if you want it back later.";
  const question = `Give up the name ${session.player?.name}?`;
  if (devices.length < 2 && !has_recovery_key && !(await confirmed(question, risk, "Give it up"))) return;
  await session.switchTo(code);
  go("/account", { replace: true });
}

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
  // The QR code of "That is me" leads here.
  useWhileShown(() => parts[0] === "link" && linkDevice().catch((error) => notify(messageOf(error))));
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
      <section class="panel">
        <h2>Play</h2>
        <div class="stack snug">
          <PreferenceSwitches />
        </div>
      </section>
      <section class="panel">
        <h2>Devices</h2>
        <ul class="lines">
          {data.value.devices.map((device) => (
            <DeviceLine key={device.id} {...device} />
          ))}
        </ul>
        <Button action={linkDevice}>Link a device</Button>
      </section>
      <section class="panel">
        <h2>Recovery key</h2>
        <p class="muted">It restores your account if you lose every device.</p>
        <Button action={makeRecoveryKey}>{data.value.has_recovery_key ? "Replace the key" : "Make a key"}</Button>
      </section>
      <section class="panel">
        <h2>Use another name of yours</h2>
        <p class="muted">This browser then signs out of its present account. Results are not merged.</p>
        <CodeForm action={switchPlayer} verb="Switch" />
      </section>
      <section class="panel">
        <h2>Delete the account</h2>
        <p class="muted">Your name is blanked in records, and held for 30 days. Rivals keep their results.</p>
        <Button action={askToErase} kind="danger">
          Delete…
        </Button>
      </section>
    </div>
  );
}

export function AccountScreen(route: Route) {
  useTitle("Account");
  if (session.player) return <SignedIn {...route} player={session.player} />;
  return (
    <div class="page narrow">
      <h1>Sign in</h1>
      <section class="panel">
        <h2>New here</h2>
        <p class="muted">A name is all that you need.</p>
        <NameForm signedIn={() => go("/")} />
      </section>
      <Returning />
    </div>
  );
}
