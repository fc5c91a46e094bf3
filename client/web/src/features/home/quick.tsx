// Waiting for a rival of one's own strength.

import { ask, now, Search, session, useOpened } from "../../net";
import { gameNamed } from "../../rules";
import { Button, clock, go, LinkButton, notify, Pending, Redirect, type Route, reshow, useTitle } from "../../ui";
import { Explanations, PreferenceSwitch } from "../games";
import { readyToBegin } from "../starting";
import { raceBot } from "./hero";

const HEADLINES = {
  asking: "Joining the search",
  searching: "Looking for a rival",
  held: "You cannot search just yet",
  matched: "A rival is found",
  ended: "The search has ended",
};

const leaveFor = (path: string) => go(path, { replace: true });

async function begin(game: Game, until: AbortSignal) {
  const unfinished = session.racing.find((room) => room.state.quick);
  if (unfinished) {
    notify("Finish this quick match before you look for another");
    leaveFor(`/r/${unfinished.code}`);
    return;
  }
  const here = location.hash;
  const wanted = await readyToBegin(game.name);
  if (until.aborted) return;
  if (wanted) return new Search(session, game.name, until);
  // The player's answer may have led elsewhere.
  if (location.hash === here) leaveFor("/");
}

const Waited = ({ since }: { since: number }) => (
  <p class="searching-for">{clock(Math.max(0, now() - since) / 1000)}</p>
);

function ToMatch({ room }: { room: string }) {
  // The reply is queued behind the room's events.
  const { value, error } = useOpened(() => ask("ping"));
  return value || error ? <Redirect to={`/r/${room}`} /> : null;
}

function Searching({ game, search }: { game: Game; search: Search }) {
  const { rating, message, botOffer, since } = search;
  const status = search.status === "searching" && !session.link.connected ? "asking" : search.status;
  function cancel() {
    search.cancel();
    leaveFor("/");
  }
  return (
    <div class="page narrow centred">
      <div class="stack" role="status">
        <h1>{HEADLINES[status]}</h1>
        <p class="muted">
          {game.title}
          {rating !== null && ` · your rating is ${rating}`}
        </p>
        {message && (
          <p>
            {message}.{status === "held" && " The search will then start by itself."}
          </p>
        )}
        {status === "searching" && botOffer && (
          <>
            <p>Nobody has come yet. You can keep waiting.</p>
            <Button action={() => raceBot(game.name, botOffer)} kind="primary">
              Race a bot instead
            </Button>
          </>
        )}
      </div>
      {status === "searching" && since !== null && <Waited since={since} />}
      {status === "ended" ? (
        <div class="actions">
          <LinkButton href="#/">Back to the lobby</LinkButton>
          <Button action={reshow} kind="primary">
            Search again
          </Button>
        </div>
      ) : (
        <Button action={cancel}>Cancel</Button>
      )}
      {search.room && <ToMatch room={search.room} />}
      <PreferenceSwitch choice="sounds" />
      <Explanations topics={["ratings"]} />
    </div>
  );
}

export function QuickScreen({ parts }: Route) {
  const game = gameNamed(parts[0]);
  const search = useOpened((until) => begin(game, until));
  useTitle("Quick match");
  return search.value ? <Searching game={game} search={search.value} /> : <Pending of={search} />;
}
