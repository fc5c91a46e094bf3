// A tournament's page, for its entrants, its officials and anybody who looks on.

import { useSignalEffect } from "@preact/signals";
import type { ComponentType } from "preact";
import { noteResultSeen, session, Tournament, useOpened } from "../../net";
import { gameNamed } from "../../rules";
import {
  Actions,
  control,
  DownloadButton,
  lazily,
  localTime,
  Names,
  Panel,
  Pending,
  Scroller,
  useTitle,
} from "../../ui";
import { ChatPanel } from "../chat";
import { showRules } from "../games";
import { CastersNote, DeskButton } from "../staff";
import { NextPanel } from "./next";
import { PlacesChart } from "./places";
import { withdraw } from "./playing";
import { Podium } from "./podium";
import { TablePanel } from "./table";
import { formatName, isChallenge, optionsInWords, rulesInWords, type View } from "./wording";

type Props = { tournament: Tournament };
/** The button that streams it, which belongs to a feature above this one. */
type Streaming = { Stream: ComponentType<{ code: string; kind?: string }> };

const Controls = lazily(async () => (await import("./officials")).Controls);

export const OfficialsPanel = ({ tournament }: Props) =>
  tournament.view.you?.official && tournament.view.phase !== "finished" ? <Controls tournament={tournament} /> : null;

function Heading({ tournament, Stream }: Props & Streaming) {
  const { view, code } = tournament;
  const game = gameNamed(view.game);
  const live = view.phase !== "finished" && !isChallenge(view);
  useTitle(view.name);
  return (
    <header class="tournament-title">
      <div>
        {view.club && (
          <a href={`#/c/${view.club}`}>
            ‹ <bdi>{view.club_name}</bdi>
          </a>
        )}
        <p class="eyebrow">
          {formatName(view)} · {game.title}
        </p>
        <h1>
          <bdi>{view.name}</bdi>
        </h1>
        <CastersNote venue={tournament} />
      </div>
      {control("How to play", () => showRules(game), "small")}
      <div class="heading">
        <ul class="chips">
          {optionsInWords(view).map((option) => (
            <li>{option}</li>
          ))}
        </ul>
        {live && <Actions of={[<DeskButton venue={tournament} />, <Stream code={code} kind="roomy" />]} />}
      </div>
    </header>
  );
}

function About({ tournament }: Props) {
  const { view, code } = tournament;
  const file = (label: string, ending: string, query = "") => (
    <DownloadButton path={`api/tournaments/${code}.${ending}${query}`} name={`samedeal-${code}.${ending}`} kind="small">
      {label}
    </DownloadButton>
  );
  const dated = view.phase !== "finished" && (view.starts_at || view.closes_in_ms !== null);
  return (
    <Panel title="How it works">
      <ul class="prose muted">{rulesInWords(view).map((rule) => rule && <li>{rule}</li>)}</ul>
      <p class="note">
        Organised by <bdi>{view.organiser_name}</bdi>
        {view.officials.length > 0 && ", with "}
        <Names people={view.officials} />. Its code is {code}.
      </p>
      <div class="actions">
        {/* The byte order mark makes Excel read the names as UTF-8. */}
        {file("Download the table (CSV)", "csv", "?bom=1")}
        {dated && file("Add to calendar", "ics")}
        {tournament.can("withdraw") && !isChallenge(view) && control("Withdraw", () => withdraw(tournament), "small")}
      </div>
      <details>
        <summary>The deals’ commitments</summary>
        <p class="note">
          Each was published before any card was shown. A replay’s saved file can be checked against it.
        </p>
        <ol class="commitments">
          {view.deals.map(({ commitment }) => (
            <li>
              <code>{commitment ?? "It is still being dealt."}</code>
            </li>
          ))}
        </ol>
      </details>
    </Panel>
  );
}

const Log = ({ log }: Pick<View, "log">) => (
  <Panel title="Log">
    <Scroller kind="log" label="What the officials did">
      <ol>
        {[...log].reverse().map(({ number, at, message }) => (
          <li key={number}>
            {message}
            <small class="muted">{localTime(at)}</small>
          </li>
        ))}
      </ol>
    </Scroller>
  </Panel>
);

export function TournamentScreen({ code, Stream }: { code: string } & Streaming) {
  const opened = useOpened((until) => Tournament.follow(session, code, until));
  useSignalEffect(() => {
    if (opened.value?.view.phase === "finished" && !document.hidden) noteResultSeen(opened.value.code);
  });
  const tournament = opened.value;
  if (!tournament) return <Pending of={opened} />;
  const { view } = tournament;
  const [finished, challenge] = [view.phase === "finished", isChallenge(view)];
  return (
    <div class="page tournament">
      <Heading tournament={tournament} Stream={Stream} />
      {finished ? <Podium view={view} /> : <NextPanel tournament={tournament} />}
      {!challenge && <OfficialsPanel tournament={tournament} />}
      <TablePanel tournament={tournament} />
      {/* In a challenge the organiser is just one of two friends, so the controls come after the table. */}
      {challenge ? <OfficialsPanel tournament={tournament} /> : finished && <PlacesChart view={view} />}
      <ChatPanel venue={tournament} />
      <div class="columns">
        <About tournament={tournament} />
        {view.log.length > 0 && <Log log={view.log} />}
      </div>
    </div>
  );
}
