// What was reported or flagged, beside its replay, and the log of what was done.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask, session, useData, useOpened } from "../../net";
import { ending, gameNamed } from "../../rules";
import { Button, counted, LinkButton, localTime, messageOf, nameOf, Pending, raceTime, useTitle } from "../../ui";
import { useReplay } from "../replay";
import { CaseRulings, LogLine } from "./rulings";

const keyOf = ({ player, result }: Protocol.Case) => `${player} ${result?.race}`;

function OneBoard({ record }: { record: Protocol.Record }) {
  const { boards, controls, time, chart } = useReplay(record);
  return (
    <div class="case-replay">
      {boards}
      {controls}
      <div class="heading">
        {time}
        <LinkButton href={`#/replay/${record.race}`} kind="small">
          The whole race
        </LinkButton>
      </div>
      {chart}
    </div>
  );
}

function CaseReplay({ player, race }: { player: string; race: string }) {
  const { value, error } = useOpened(() => ask("record", { race }));
  const trouble = error ? `The replay cannot be shown. ${messageOf(error)}.` : null;
  if (!value) return <p class="case-replay empty">{trouble}</p>;
  const players = value.record.players.filter((row) => row.player === player);
  return <OneBoard record={{ ...value.record, players }} />;
}

const Complaint = ({ by, at, reason, said }: Protocol.Complaint) => (
  <li>
    <span>{reason || "No reason was given."}</span>
    {said.map((line) => (
      <p class="quoted">
        <bdi>{line}</bdi>
      </p>
    ))}
    <small class="muted">
      <bdi>{nameOf({ name: by })}</bdi> · {localTime(at)}
    </small>
  </li>
);

function Facts({ player, name, result, reports }: Protocol.Case) {
  const subject = result ? "Result" : reports.some(({ said }) => said.length) ? "Chat" : "Name";
  const marks = [subject, reports.length > 0 && counted(reports.length, "report"), result?.flagged && "flagged"];
  return (
    <>
      <p class="eyebrow">{marks.filter(Boolean).join(" · ")}</p>
      <h2>
        <a href={`#/player/${player}`} class="plain">
          <bdi>{name}</bdi>
        </a>
      </h2>
      {result && (
        <>
          <p>
            {counted(result.score, "card")} in {raceTime(result.time_ms)} · {counted(result.move_count, "move")} ·{" "}
            {ending(result)}
          </p>
          <p class="muted">
            {gameNamed(result.game).title} · {localTime(result.ended_at)}
          </p>
        </>
      )}
      {reports.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: A long list scrolls, and the keys need it to take the focus.
        <ul class="log" tabIndex={0} aria-label="Reports">
          {reports.map(Complaint)}
        </ul>
      )}
    </>
  );
}

async function load() {
  const view = await ask("moderation");
  session.moderator = true; // The operator may have appointed them since they signed in.
  return view;
}

export function Moderation() {
  const data = useData(["moderation"], load);
  const [chosen, choose] = useState("");
  /** Only one case's replay is open at a time, and it stays open when a new case comes. */
  const open = useRef<string>(undefined);
  useTitle("Moderation");
  // The replay that has just closed may have been above this one.
  useLayoutEffect(() => void document.querySelector(".case:has(.case-replay)")?.scrollIntoView(), [chosen]);
  if (!data.value) return <Pending of={data} />;
  const { cases, log } = data.value;
  const replays = cases.filter(({ result }) => result).map(keyOf);
  open.current = [chosen, open.current].find((key) => key && replays.includes(key)) ?? replays[0];
  return (
    <div class="page moderation">
      <h1>Moderation</h1>
      {!cases.length && <p class="empty">Nothing is reported or flagged.</p>}
      {cases.map((matter, n) => {
        const [key, race] = [keyOf(matter), matter.result?.race];
        const label = `Case ${n + 1}: The ${race ? "result" : "name"} of ${matter.name}`;
        return (
          <section key={key} class="panel case" aria-label={label}>
            <div class="stack snug">
              <Facts {...matter} />
              <div class="actions">
                {race && key !== open.current && (
                  <Button action={() => choose(key)} kind="small">
                    Show the replay
                  </Button>
                )}
                <CaseRulings {...matter} reload={data.reload} />
              </div>
            </div>
            {race && key === open.current && <CaseReplay player={matter.player} race={race} />}
          </section>
        );
      })}
      <section class="panel" aria-label="Log">
        <h2>Log</h2>
        {!log.length && <p class="empty">Nothing has been done.</p>}
        <ul class="lines">
          {log.map((entry) => (
            <LogLine key={entry.action} entry={entry} reload={data.reload} />
          ))}
        </ul>
      </section>
    </div>
  );
}
