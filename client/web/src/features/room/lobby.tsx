// Before a race: who is seated, the invite link, and getting ready.

import { absolute, isHouse, type Room } from "../../net";
import { gameNamed } from "../../rules";
import { Button, counted, LinkBox, LinkButton, Menu, Names, PlayerName } from "../../ui";
import { showRules } from "../games";
import { CastersNote, DeskButton, StaffButton } from "../staff";
import { UnratedNote } from "../standings";
import { roomOptions, StartButton } from "../starting";
import { StreamButton } from "../watching";
import { EarlierResult, LapsedNote, winsOf } from "./notes";
import { RemovalsButton, removedLines } from "./removals";
import { getReady, LeaveButton, SeatButton } from "./seats";

const STRENGTHS = ["easy", "medium", "hard"] as const;

function seatLine(room: Room, player: Protocol.SeatedPlayer) {
  const { state, me } = room;
  const notes = [
    player.id === state.host && "host",
    state.races && counted(player.wins, "win"),
    !player.online && !isHouse(player) && (player.away ? "away" : "offline"),
    player.elsewhere && "in another race",
  ];
  const remove = () => room.ask("remove", { player: player.id });
  return (
    <li key={player.id}>
      <div>
        <PlayerName player={player} you={player === me} />
        <span class="muted">{notes.filter(Boolean).join(" · ")}</span>
      </div>
      {room.can("remove") && player.removable && player !== me && (
        <Button action={remove} kind="quiet small" aria-label={`Remove ${player.name}`}>
          Remove
        </Button>
      )}
      <span class={player.ready ? "state ready" : "state"}>{player.ready ? "Ready" : "Not ready"}</span>
    </li>
  );
}

function Actions({ room }: { room: Room }) {
  const { me, state } = room;
  const free = STRENGTHS.filter((strength) => !state.players.some(({ id }) => id === `house-${strength}`));
  const bots = free.map((strength) => [strength, `A bot, ${strength}`] as const);
  return (
    <div class="actions">
      {me || room.hosting ? <LeaveButton room={room} kind="quiet" /> : <LinkButton href="#/">Back</LinkButton>}
      <SeatButton room={room} />
      {room.can("add_bot") && (
        <Menu label="Add a bot" options={bots} action={(strength) => room.ask("add_bot", { strength })} />
      )}
      <StartButton room={room} kind={me ? "" : "primary"} />
      {me && room.can("ready") && (
        <Button action={() => (me.ready ? room.ready(false) : getReady(room))} kind={me.ready ? "" : "primary"}>
          {me.ready ? "Not ready" : "I’m ready"}
        </Button>
      )}
    </div>
  );
}

export function Lobby({ room }: { room: Room }) {
  const { state, code, leavers } = room;
  const { players, host_name, officials = [], free_seats = 0 } = state;
  const [game, url] = [gameNamed(state.game), absolute(`r/${code}`)];
  const hostOffline = players.some(({ id, online }) => id === state.host && !online);
  return (
    <section class="panel stack lobby">
      <div class="lobby-title">
        <div>
          <p class="eyebrow">Room {code}</p>
          <h1>{game.title}</h1>
        </div>
        <Button action={() => showRules(game)} kind="small">
          How to play
        </Button>
        <p class="muted">{game.summary}.</p>
      </div>
      <ul class="chips">
        {roomOptions(state).map((option) => (
          <li>{option}</li>
        ))}
      </ul>
      <UnratedNote why={state.unrated} />
      <EarlierResult room={room} race={room.race} />
      {free_seats > 0 && (
        <LinkBox url={url} note="Invite players with this link." text={game.title} copy="Copy invite" />
      )}
      <ul class="lines">
        {players.map((player) => seatLine(room, player))}
        {free_seats > 0 && <li class="muted">{counted(free_seats, "free seat")}</li>}
        {removedLines(room)}
      </ul>
      {leavers.length > 0 && (
        <ul class="tally">
          <li>No longer here:</li>
          {leavers.map(winsOf)}
        </ul>
      )}
      {host_name && (
        <p class="note">{room.hosting ? "You are the host, with no seat" : ["Hosted by ", <bdi>{host_name}</bdi>]}.</p>
      )}
      {officials.length > 0 && (
        <p class="note">
          Officials: <Names people={officials} />.
        </p>
      )}
      <CastersNote venue={room} />
      {room.me && hostOffline && !state.fixed_seats && (
        <p class="muted">A host who is offline for 30 seconds is away, and the next player becomes the host.</p>
      )}
      <LapsedNote room={room} />
      <p class="waiting" role="status">
        {state.waiting ?? "Waiting for a rematch"}
        {room.watching > 0 && ` · ${room.watching} watching`}
      </p>
      <Actions room={room} />
      {!state.fixed_seats && (
        <div class="actions casting">
          <StreamButton code={code} />
          <DeskButton venue={room} />
          <StaffButton venue={room} />
          <RemovalsButton room={room} />
        </div>
      )}
    </section>
  );
}
