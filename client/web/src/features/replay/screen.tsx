// A finished race on one clock, and the way to race its ghosts.

import { absolute, ask, session, useOpened } from "../../net";
import { gameNamed } from "../../rules";
import {
  Button,
  CopyButton,
  DownloadButton,
  go,
  LinkButton,
  localTime,
  Pending,
  type Route,
  Scroller,
  useTitle,
} from "../../ui";
import { ReportResult } from "../reporting";
import { UnratedNote } from "../standings";
import { readyToBegin } from "../starting";
import { useKeptPlace } from "./kept_place";
import { type ReplayPlace, ReplayPlayer } from "./player";

// A record does not say whether its room was private, so this is said of every race.
const LINK_WARNING = "Even for a private race, the link gives the cards and a winning line to whoever has it.";
const VOID_NOTE =
  "A moderator or the server’s operator struck out the voided results, and the others are ranked without them.";

function Actions({ record }: { record: Protocol.Record }) {
  const { race, game, undo, limit_s } = record;
  async function challenge() {
    if (!(await readyToBegin())) return;
    const room = await session.create({ game, from_race: race, seats: 1, private: true, undo, limit_s });
    await room.ready();
    go(`/r/${room.code}`);
  }
  return (
    <div class="actions">
      <Button action={challenge} kind="primary">
        Race this deal
      </Button>
      <CopyButton text={absolute(`replay/${race}`)}>Copy link</CopyButton>
      <LinkButton href={`#/review/${race}`}>Review</LinkButton>
      <DownloadButton path={`api/races/${race}`} name={`samedeal-${race}.json`}>
        Save
      </DownloadButton>
      {record.tournament && (
        <LinkButton href={`#/t/${record.tournament}`}>Deal {record.deal_number} of a tournament</LinkButton>
      )}
    </div>
  );
}

function KeptPlace({ ms, following }: ReplayPlace) {
  useKeptPlace({ at: ms ? String(Math.floor(ms)) : "", follow: following === "all" ? "" : following });
  return null;
}

export function ReplayScreen({ parts: [race = ""], query }: Route) {
  useTitle("Replay");
  const reply = useOpened(() => ask("record", { race }));
  if (!reply.value) return <Pending of={reply} />;
  const { record } = reply.value;
  const counted = record.players.filter((row) => !row.voided);
  return (
    <ReplayPlayer record={record} from={{ ms: Number(query.get("at")), following: query.get("follow") ?? "all" }}>
      {({ time, standings, chart, boards, controls }, place) => (
        <div class="playback">
          <KeptPlace {...place} />
          <div class="first-screen">
            <div class="side">
              <header>
                <div>
                  <h1>{gameNamed(record.game).title}</h1>
                  <span class="muted">{localTime(record.started_at)}</span>
                </div>
                {time}
              </header>
              <Actions record={record} />
            </div>
            {boards}
            {controls}
          </div>
          <Scroller kind="side more" label="The result">
            <p class="remark">{LINK_WARNING}</p>
            {standings}
            {counted.length < record.players.length && <p class="remark">{VOID_NOTE}</p>}
            <UnratedNote why={record.unrated} />
            {chart}
            <ReportResult rows={counted} race={record.race} />
          </Scroller>
        </div>
      )}
    </ReplayPlayer>
  );
}
