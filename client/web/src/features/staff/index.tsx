// The casters and officials of a room or a tournament: who they are, and appointing them.

import "./staff.css";
import { useRef } from "preact/hooks";
import type { Venue } from "../../net";
import { control, Form, type FormFields, infoDialog, Names, PlayerName, Select, Submit, TextBox } from "../../ui";

type Props = { venue: Venue };

const ROLES = Object.entries({ caster: "Caster", official: "Official" });

/** Every player is told who sees their cards. */
export function CastersNote({ venue }: Props) {
  const { casters = [] } = venue.staff;
  if (!casters.length) return null;
  return (
    <p class="note">
      Cast by <Names people={casters} />, who {casters.length > 1 ? "see" : "sees"} every board live.
    </p>
  );
}

export const isCaster = ({ staff, session }: Venue) =>
  Boolean(staff.casters?.some(({ player }) => player === session.me));

/** A tournament has one desk for all its rooms. */
export const DeskButton = ({ venue }: Props) =>
  venue.can("set_overlay") && control("Caster’s desk", `#/desk/${venue.staff.tournament ?? venue.code}`, "small");

function Staff({ venue }: Props) {
  const { casters = [], officials = [] } = venue.staff;
  const box = useRef<HTMLInputElement>(null);
  const dismiss = (player: string) => venue.ask("appoint", { player, role: null });
  const line = ({ player, name }: Protocol.Official, role: string) => (
    <li key={player}>
      <div>
        <PlayerName player={{ name }} />
        <span class="muted">{role}</span>
      </div>
      {control("Remove", () => dismiss(player), "quiet small", { "aria-label": `Remove ${name}` })}
    </li>
  );
  async function appoint({ name, role }: FormFields) {
    await venue.ask("appoint", { player: name.trim(), role: role as "caster" | "official" });
    if (box.current) box.current.value = "";
  }
  return (
    <>
      <p class="muted">A caster sees every board live, and cannot play. If you are not playing, it can be you.</p>
      <p class="muted">An official has all your controls but this one, and sees no more cards than anybody else.</p>
      <ul class="lines">
        {casters.map((person) => line(person, "caster"))}
        {officials.map((person) => line(person, "official"))}
      </ul>
      <Form kind="inline appointing" action={appoint}>
        <TextBox name="name" ref={box} placeholder="A player’s name" aria-label="Player to appoint" />
        <Select name="role" label="Role" options={ROLES} />
        <Submit kind="">Appoint</Submit>
      </Form>
    </>
  );
}

export const StaffButton = ({ venue }: Props) =>
  venue.can("appoint") &&
  control("Casters and officials", () => infoDialog("Casters and officials", <Staff venue={venue} />, "Done"), "small");
