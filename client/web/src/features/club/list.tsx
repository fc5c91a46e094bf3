// The home page's clubs: the player's own, and the ways to join or start one.

import { ask, SITE, session, useData } from "../../net";
import { Button, counted, formDialog, go } from "../../ui";
import { named } from "../account";
import { standingOf, TitleField } from "../tournament";
import { InviteField, joinClub } from "./join";

export const useClubs = () => useData(["clubs"], async () => (session.me ? (await ask("clubs")).clubs : [])).value;

const mayStart = () => session.moderator || !SITE.members_only;

async function askForInvite() {
  if (await named())
    formDialog({ title: "Join a club", verb: "Join", action: ({ invite }) => joinClub(invite) }, <InviteField />);
}

async function startClub() {
  if (!(await named())) return;
  formDialog(
    {
      title: "Start a club",
      verb: "Create the club",
      action: async ({ name }) => go(`/c/${await session.createClub(name)}`),
    },
    <>
      <p class="muted">You become its first officer, and get a link that invites the others.</p>
      <TitleField value="" />
    </>,
  );
}

const Heading = ({ title, offersStart }: { title: string; offersStart: boolean }) => (
  <header class="heading">
    <h2>{title}</h2>
    <div class="actions">
      <Button action={askForInvite} kind="small">
        Join a club
      </Button>
      {offersStart && (
        <Button action={startClub} kind="small">
          Start a club
        </Button>
      )}
    </div>
  </header>
);

const ClubLine = ({ club, name, members, next }: Protocol.ClubSummary) => (
  <li>
    <div>
      <strong>{name}</strong>
      <span>{next ? `${next.name} · ${standingOf(next)}` : "No event is open for entry"}</span>
      <span class="muted">
        {counted(members, "member")}
        {next?.status === "entered" && " · You are in"}
      </span>
    </div>
    <a class="button small primary" href={`#/c/${club}`} aria-label={`Open: ${name}`}>
      Open
    </a>
  </li>
);

export const OwnClubs = ({ clubs }: { clubs: Protocol.ClubSummary[] }) => (
  <section class="panel">
    <Heading title="Your clubs" offersStart={mayStart()} />
    <ul class="lines">
      {clubs.map((each) => (
        <ClubLine key={each.club} {...each} />
      ))}
    </ul>
  </section>
);

/** Everybody has the button that starts one, since a moderator who was just appointed is not yet known to be one. */
export const ClubOffer = () => (
  <section class="panel">
    <Heading title="Clubs" offersStart />
    <p class="muted">
      A club has a weekly event, a season table and a daily board of its own.
      {!mayStart() && " Only a moderator can start one here."}
    </p>
  </section>
);
