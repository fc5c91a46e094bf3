// Signing a device out, and signing this one in as another player.

import { ask, session } from "../../net";
import { Button, confirmed, go, localTime } from "../../ui";

const LAST_WAY_IN = "Without another device or a recovery key, you cannot get this account back.";

export function deviceLine({ id, name: given, since, current }: Protocol.Device) {
  const name = given ?? (current ? "This browser" : "A device with no name");
  async function revoke() {
    const risk = current ? LAST_WAY_IN : `It was linked on ${localTime(since)}, and will need a code to sign in again.`;
    if (!(await confirmed(current ? "Sign out here?" : `Sign out ${name}?`, risk, "Sign out"))) return;
    await ask("revoke", { device: id });
    if (current) session.signOut("You are signed out");
  }
  return (
    <li key={id}>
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

export async function switchPlayer(code: string) {
  if (session.racing.length) throw new Error("Finish your race first");
  const { devices, has_recovery_key } = await ask("devices");
  const risk = "This is its only device, and it has no recovery key. Cancel and make one if you want it back later.";
  const question = `Give up the name ${session.player?.name}?`;
  if (devices.length < 2 && !has_recovery_key && !(await confirmed(question, risk, "Give it up"))) return;
  await session.switchTo(code);
  go("/account", { replace: true });
}
