// Giving a club a tournament each week.

import { ask, session, useOpened } from "../../net";
import {
  capital,
  Field,
  Form,
  type FormFields,
  go,
  Pending,
  type Route,
  route,
  Select,
  Submit,
  Tick,
  useTitle,
} from "../../ui";
import { TournamentFields, tournamentOptionsOf } from "../tournament";
import { OWN_ZONE, ZONES } from "./zones";

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

const optionsOf = (values: string[]) => values.map((value) => [value, capital(value).replaceAll("_", " ")] as const);

export function NewSchedule({ code: club, visit }: Route) {
  const view = useOpened(() => ask("club", { club }));
  useTitle("New weekly event");
  if (!view.value) return <Pending of={view} />;
  async function create(fields: FormFields) {
    const { weekday, time, zone } = fields;
    await session.schedule({
      ...tournamentOptionsOf(fields),
      club,
      weekday,
      time,
      zone,
      private: !("listed" in fields),
    });
    if (route.value.visit === visit) go(`/c/${club}`, { replace: true });
  }
  return (
    <div class="page narrow">
      <header>
        <a href={`#/c/${club}`}>{view.value.name}</a>
        <h1>New weekly event</h1>
      </header>
      <Form kind="panel stack" action={create}>
        <TournamentFields>
          {() => (
            <>
              <div class="pair">
                <Field label="Every">
                  <Select name="weekday" options={optionsOf(WEEKDAYS)} chosen="thursday" />
                </Field>
                <Field label="At">
                  <input type="time" name="time" defaultValue="19:30" required />
                </Field>
              </div>
              <Field label="Time zone">
                <Select name="zone" options={optionsOf(ZONES)} chosen={OWN_ZONE} />
              </Field>
              <p class="note">It keeps this local time across daylight saving. Each member is shown their own time.</p>
              <Tick name="listed">List it for everybody, though only members can enter</Tick>
            </>
          )}
        </TournamentFields>
        <Submit>Add the weekly event</Submit>
      </Form>
    </div>
  );
}
