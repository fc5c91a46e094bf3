// Creating a tournament, which is a club's if the address names one.

import { useState } from "preact/hooks";
import { ask, session, useOpened } from "../../net";
import {
  Field,
  Form,
  type FormFields,
  futureMoment,
  go,
  MomentField,
  notify,
  Pending,
  type Route,
  route,
  Select,
  Submit,
  Tick,
  useTitle,
} from "../../ui";
import { named } from "../account";
import { TournamentFields } from "./fields";
import { tournamentOptionsOf } from "./options";

function Start({ untimed }: { untimed: string }) {
  const [when, choose] = useState("");
  // The first full hour that is at least half an hour away is suggested.
  const [suggested] = useState(new Date(new Date(Date.now() + 90 * 60_000).setMinutes(0, 0, 0)));
  return (
    <>
      <Field label="Starts">
        <Select options={Object.entries({ "": untimed, set: "At a set time" })} chosen={when} choose={choose} />
      </Field>
      {when && <MomentField label="Date and time" name="start" moment={suggested} />}
    </>
  );
}

export function NewTournament({ code, visit }: Route) {
  useTitle("New tournament");
  const opened = useOpened(async () => (code ? ask("club", { club: code }) : null));
  const club = opened.value;
  if (club === undefined) return <Pending of={opened} />;
  async function create(fields: FormFields) {
    const starts_at = "start" in fields ? futureMoment(fields.start) : null;
    if (!(await named())) return;
    const options = { ...tournamentOptionsOf(fields), starts_at, club: club?.club, private: !("listed" in fields) };
    const tournament = await session.createTournament(options);
    // The tournament exists by now, so its page opens even if there is no seat for the organiser.
    if ("playing" in fields) await ask("enter", { tournament }).catch((error) => notify(error.message));
    if (route.value.visit === visit) go(`/t/${tournament}`, { replace: true });
  }
  return (
    <div class="page narrow">
      <header>
        {club && <a href={`#/c/${club.club}`}>{club.name}</a>}
        <h1>New tournament</h1>
      </header>
      {club && <p class="muted">Only the club’s members can enter, and it counts for the season.</p>}
      <Form kind="panel stack" action={create}>
        <TournamentFields>
          {(format) => (
            <>
              <Start untimed={format === "anytime" ? "At once" : "When I start it"} />
              <Tick name="playing" defaultChecked>
                I am playing too
              </Tick>
              <Tick name="listed" defaultChecked={!club}>
                List it for everybody
              </Tick>
            </>
          )}
        </TournamentFields>
        <Submit>Create the tournament</Submit>
      </Form>
    </div>
  );
}
