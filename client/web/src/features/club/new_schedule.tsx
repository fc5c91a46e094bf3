// Giving a club a tournament each week.

import { ask, session, useOpened } from "../../net";
import { capital, Field, type FormFields, Pending, type Route, Select, Tick } from "../../ui";
import { type FormOptions, TournamentForm } from "../tournament";
import { OWN_ZONE, ZONES } from "./zones";

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

const optionsOf = (values: string[]) => values.map((value) => [value, capital(value).replaceAll("_", " ")] as const);

const weeklyFields = () => [
  <div class="pair">
    <Field label="Every">
      <Select name="weekday" options={optionsOf(WEEKDAYS)} chosen="thursday" />
    </Field>
    <Field label="At">
      <input type="time" name="time" defaultValue="19:30" required />
    </Field>
  </div>,
  <Field label="Time zone">
    <Select name="zone" options={optionsOf(ZONES)} chosen={OWN_ZONE} />
  </Field>,
  <p class="note">It keeps this local time across daylight saving. Each member is shown their own time.</p>,
  <Tick name="listed">List it for everybody, though only members can enter</Tick>,
];

export function NewSchedule({ code: club }: Route) {
  const view = useOpened(() => ask("club", { club }));
  if (!view.value) return <Pending of={view} />;
  async function create(options: FormOptions, { weekday, time, zone }: FormFields) {
    await session.schedule({ ...options, club, weekday, time, zone });
    return `/c/${club}`;
  }
  return (
    <TournamentForm title="New weekly event" club={view.value} verb="Add the weekly event" create={create}>
      {weeklyFields}
    </TournamentForm>
  );
}
