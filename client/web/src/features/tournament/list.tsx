// Lists of tournaments: their own screen, and the home page's two panels.

import type { ComponentChildren } from "preact";
import { ask, type Loaded, noteResultSeen, resultSeen, useData } from "../../net";
import { Button, classes, LinkButton, Pending, useTitle } from "../../ui";
import { chosenGame } from "../games";
import { challengeFriend } from "./challenge";
import { type Line, lineOf } from "./summary";

type Summary = Protocol.TournamentSummary;
type News = { news: Loaded<Summary[]> };

const MOST_OWN = 5;
const MOST_PUBLIC = 3;

export const useTournaments = () => useData(["tournaments"], async () => (await ask("tournaments")).tournaments);

const isOwn = ({ official, status }: Summary) => official || status !== null;
const isOver = ({ phase }: Summary) => phase === "finished";
const isNews = (each: Summary) =>
  isOver(each)
    ? isOwn(each) && !resultSeen(each.tournament)
    : each.official || each.status === "entered" || each.status === "disqualified";
/** A deal to play comes first, then a new result, and then whatever waits for somebody else. */
const urgency = (each: Summary) => (each.to_play ? 2 : isOver(each) ? 1 : 0);

type LineProps = Line & { urgent?: boolean; children?: ComponentChildren };

export const TournamentLine = ({
  code,
  name,
  standing,
  facts,
  verb,
  urgent = verb === "Play",
  children,
}: LineProps) => (
  <li>
    <div>
      <strong>{name}</strong>
      <span class={classes(urgent && "waiting")}>{standing}</span>
      <span class="muted">{facts}</span>
    </div>
    {children}
    <a class={classes("button small", urgent && "primary")} href={`#/t/${code}`} aria-label={`${verb}: ${name}`}>
      {verb}
    </a>
  </li>
);

export function TournamentLines({ summaries, none }: { summaries: Summary[]; none?: string }) {
  const lines = summaries.map((each) => <TournamentLine key={each.tournament} {...lineOf(each)} />);
  return lines.length ? <ul class="lines">{lines}</ul> : <p class="empty">{none}</p>;
}

/** The player's own that are going on or have just finished. */
export function OwnTournaments({ news }: News) {
  const own = (news.value ?? []).filter(isNews).sort((a, b) => urgency(b) - urgency(a));
  if (!own.length) return null;
  return (
    <section class="panel" aria-label="Your tournaments">
      <h2>{own.some(urgency) ? "Waiting for you" : "Your tournaments"}</h2>
      <ul class="lines">
        {own.slice(0, MOST_OWN).map((each) => (
          <TournamentLine key={each.tournament} {...lineOf(each)} urgent={urgency(each) > 0}>
            {isOver(each) && (
              <Button
                action={() => noteResultSeen(each.tournament)}
                kind="quiet small"
                aria-label={`Dismiss ${each.name}`}
              >
                ✕
              </Button>
            )}
          </TournamentLine>
        ))}
      </ul>
      {own.length > MOST_OWN && <a href="#/tournaments">{own.length - MOST_OWN} more</a>}
    </section>
  );
}

export function OtherTournaments({ news }: News) {
  const others = news.value?.filter((each) => !isOver(each) && !isNews(each)).slice(0, MOST_PUBLIC);
  return (
    <section class="panel">
      <header class="heading">
        <h2>Tournaments</h2>
        <div class="actions">
          <LinkButton href="#/tournaments" kind="small">
            See all
          </LinkButton>
          <LinkButton href="#/new-tournament" kind="small">
            New tournament
          </LinkButton>
        </div>
      </header>
      {others && <TournamentLines summaries={others} none="Hold a club night, a week-long open or a knockout." />}
    </section>
  );
}

export function TournamentsScreen() {
  useTitle("Tournaments");
  const all = useTournaments();
  if (!all.value) return <Pending of={all} />;
  const going = all.value.filter((each) => !isOver(each));
  const others = going.filter((each) => !isOwn(each));
  const panel = (title: string, some: Summary[], none?: string) =>
    (some.length > 0 || none) && (
      <section class="panel">
        <h2>{title}</h2>
        <TournamentLines summaries={some} none={none} />
      </section>
    );
  return (
    <div class="page medium">
      <header class="heading">
        <h1>Tournaments</h1>
        <div class="actions">
          <Button action={() => challengeFriend(chosenGame())} kind="small">
            Challenge a friend
          </Button>
          <LinkButton href="#/new-tournament" kind="primary small">
            New tournament
          </LinkButton>
        </div>
      </header>
      <p class="muted">Many deals, one table. Everybody plays the same cards, together or whenever they like.</p>
      {panel("Yours", going.filter(isOwn))}
      {panel("Open to everybody", others, "Nobody else has a public tournament coming. Yours could be the next.")}
      {panel("Earlier", all.value.filter(isOver))}
    </div>
  );
}
