// What a moderator can do about a case, and the log from which it can be undone.

import type { ComponentChildren } from "preact";
import { ask } from "../../net";
import { Button, Field, type FormFields, formDialog, localTime, nameOf, ReasonField, TextBox } from "../../ui";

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

type RulingProps = Reload & {
  verb: string;
  title: string;
  effect: string;
  request: (fields: FormFields) => Promise<unknown>;
  kind?: string;
  /** Further fields. */
  children?: ComponentChildren;
};

/** A button that asks for a reason before it acts. */
function Ruling({ verb, title, effect, request, reload, kind, children }: RulingProps) {
  const open = () =>
    formDialog(
      { title, verb, kind, action: (fields) => request(fields).then(reload) },
      <>
        <p class="muted">{effect}</p>
        {children}
        <ReasonField label="Reason, for the log" />
      </>,
    );
  return (
    <Button action={open} kind={`small ${kind ?? ""}`}>
      {verb}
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
          request={({ reason }) => ask("void", { race, player, reason })}
          reload={reload}
          kind="danger"
        />
      )}
      <Ruling
        verb="Rename"
        title={`Rename ${name}`}
        effect="The new name shows everywhere at once."
        request={({ name, reason }) => ask("rename", { player, name, reason })}
        reload={reload}
      >
        <Field label="New name">
          <TextBox name="name" />
        </Field>
      </Ruling>
      <Ruling
        verb="Ban"
        title={`Ban ${name}?`}
        effect="They are signed out everywhere, and cannot sign in."
        request={({ reason }) => ask("ban", { player, reason })}
        reload={reload}
        kind="danger"
      />
      <Ruling
        verb="Dismiss"
        title="Dismiss this case?"
        effect="It leaves this list, and nothing else changes."
        request={({ reason }) => ask("dismiss", { player, race, reason })}
        reload={reload}
      />
    </>
  );
}

export function LogLine({
  action,
  at,
  by,
  kind,
  player,
  name,
  race,
  reason,
  can_undo,
  reload,
}: Protocol.LoggedAction & Reload) {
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
          {race && (
            <>
              {" "}
              · <a href={`#/replay/${race}`}>Replay</a>
            </>
          )}
        </span>
      </div>
      {can_undo && (
        <Ruling
          verb="Undo"
          title={`Undo this ${kind}?`}
          effect={`${player ? `${deed} ${who}` : deed}. Undoing it adds a line to the log.`}
          request={({ reason }) => ask("undo_action", { action, reason })}
          reload={reload}
        />
      )}
    </li>
  );
}
