// What a moderator can do about a case, and the log from which it can be undone.

import type { ComponentChildren } from "preact";
import { ask } from "../../net";
import { Button, Field, formDialog, localTime, nameOf, ReasonField, TextBox } from "../../ui";

/** Shows what a request has changed. */
type Reload = { reload: () => Promise<void> };

/** What each kind of action in the log did to the player who is named after it. */
const DEEDS: Record<string, string> = {
  void: "Voided a result of",
  unvoid: "Restored a result of",
  rename: "Renamed",
  ban: "Banned",
  unban: "Lifted the ban on",
  dismiss: "Dismissed a case about",
  recover: "Made a sign-in code for",
  moderator: "Appointed as a moderator:",
  unmoderator: "Removed as a moderator:",
};
/** The same, where no player is named. */
const GENERAL_DEEDS: Record<string, string> = {
  void: "Voided a whole race",
  unvoid: "Restored a whole race",
  invite: "Made a new invite to the server",
};

/** `children` are further fields. */
type RulingProps = Parameters<typeof formDialog>[0] & { effect: string; children?: ComponentChildren };

/** A button that asks for a reason before it acts. */
function Ruling({ effect, children, ...form }: RulingProps) {
  const open = () =>
    formDialog(
      form,
      <>
        <p class="muted">{effect}</p>
        {children}
        <ReasonField label="Reason, for the log" />
      </>,
    );
  return (
    <Button action={open} kind={`small ${form.kind ?? ""}`}>
      {form.verb}
    </Button>
  );
}

export function CaseRulings({ player, name, result, reload }: Protocol.Case & Reload) {
  const race = result?.race;
  return (
    <>
      {race && (
        <Ruling
          verb="Void"
          title={`Void this result of ${name}?`}
          effect="It leaves the boards, and any change of rating goes back."
          action={({ reason }) => ask("void", { race, player, reason }).then(reload)}
          kind="danger"
        />
      )}
      <Ruling
        verb="Rename"
        title={`Rename ${name}`}
        effect="The new name shows everywhere at once."
        action={({ name, reason }) => ask("rename", { player, name, reason }).then(reload)}
      >
        <Field label="New name">
          <TextBox name="name" />
        </Field>
      </Ruling>
      <Ruling
        verb="Ban"
        title={`Ban ${name}?`}
        effect="They are signed out everywhere, and cannot sign in."
        action={({ reason }) => ask("ban", { player, reason }).then(reload)}
        kind="danger"
      />
      <Ruling
        verb="Dismiss"
        title="Dismiss this case?"
        effect="It leaves this list, and nothing else changes."
        action={({ reason }) => ask("dismiss", { player, race, reason }).then(reload)}
      />
    </>
  );
}

export function LogLine({ entry, reload }: Reload & { entry: Protocol.LoggedAction }) {
  const { action, at, by, kind, player, name, race, reason, can_undo } = entry;
  const deed = (player ? DEEDS : GENERAL_DEEDS)[kind] ?? kind;
  const who = nameOf({ name: name ?? "" });
  return (
    <li>
      <div>
        <span>
          {deed}{" "}
          {player && (
            <a href={`#/player/${player}`}>
              <bdi>{who}</bdi>
            </a>
          )}
        </span>
        {reason && <q class="muted">{reason}</q>}
        <span class="muted">
          <bdi>{by === null ? "The operator" : nameOf({ name: by })}</bdi> · {localTime(at)}
          {race && [" · ", <a href={`#/replay/${race}`}>Replay</a>]}
        </span>
      </div>
      {can_undo && (
        <Ruling
          verb="Undo"
          title={`Undo this ${kind}?`}
          effect={`${player ? `${deed} ${who}` : deed}. Undoing it adds a line to the log.`}
          action={({ reason }) => ask("undo_action", { action, reason }).then(reload)}
        />
      )}
    </li>
  );
}
