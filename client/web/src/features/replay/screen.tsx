// A finished race on one clock, and the way to race its ghosts.

import { ask, useOpened } from "../../net";
import { gameNamed } from "../../rules";
import { localTime, Pending, type Route, Scroller, useTitle } from "../../ui";
import { ReportResult } from "../reporting";
import { UnratedNote } from "../standings";
import { Actions } from "./actions";
import { useKeptPlace } from "./kept_place";
import { useReplay } from "./player";

// A record does not say whether its room was private, so this is said of every race.
const LINK_WARNING = "Even for a private race, the link gives the cards and a winning line to whoever has it.";
const VOID_NOTE =
  "A moderator or the server’s operator struck out the voided results, and the others are ranked without them.";

function Replay({ record, query }: { record: Protocol.Record; query: URLSearchParams }) {
  const from = { ms: Number(query.get("at")), following: query.get("follow") ?? "all" };
  const { time, standings, chart, boards, controls, place } = useReplay(record, from);
  useKeptPlace({ at: place.ms > 0 && Math.floor(place.ms), follow: place.following !== "all" && place.following });
  const counted = record.players.filter((row) => !row.voided);
  return (
    <div class="playback">
      <div class="first-screen">
        <div class="side">
          <header>
            <div>
              <h1>{gameNamed(record.game).title}</h1>
              <span class="muted">{localTime(record.started_at)}</span>
            </div>
            {time}
          </header>
          <Actions {...record} />
          <p class="note">{LINK_WARNING}</p>
        </div>
        {boards}
        {controls}
      </div>
      <Scroller kind="side more" label="The result">
        {standings}
        {counted.length < record.players.length && <p class="note">{VOID_NOTE}</p>}
        <UnratedNote why={record.unrated} />
        {chart}
        <ReportResult rows={counted} race={record.race} />
      </Scroller>
    </div>
  );
}

export function ReplayScreen({ parts: [race = ""], query }: Route) {
  useTitle("Replay");
  const reply = useOpened(() => ask("record", { race }));
  return reply.value ? <Replay record={reply.value.record} query={query} /> : <Pending of={reply} />;
}
