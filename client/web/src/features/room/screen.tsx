// The room that the address names.

import { useSignalEffect } from "@preact/signals";
import { Refused, type Room, session, tournamentOfRoom, useOpened, useSessionEvent } from "../../net";
import { gameNamed } from "../../rules";
import { go, Pending, Redirect, type Route, useTitle } from "../../ui";
import { useGameOnScreen } from "../games";
import { roomName } from "../starting";
import { CLOSED_PAGE, Closed } from "./closed";
import { Stage } from "./stage";

function OpenRoom({ room }: { room: Room }) {
  const { state } = room;
  useTitle(roomName(state));
  useGameOnScreen(gameNamed(state.game));
  // Somebody may practise while another tab finds them a rival.
  function goToMatch() {
    const match = session.racing.find(({ state }) => state.quick && state.phase === "countdown");
    if (match && state.practice && !document.hidden) go(`/r/${match.code}`);
  }
  useSignalEffect(goToMatch);
  useSessionEvent("visible", goToMatch);
  return room.left ? <Redirect to={state.tournament ? `/t/${state.tournament}` : "/"} /> : <Stage room={room} />;
}

export function RoomScreen({ code }: Route) {
  const opened = useOpened((until) => session.visit(code, until));
  if (opened.value) return <OpenRoom room={opened.value} />;
  if (!(opened.error instanceof Refused && opened.error.code === "not_found")) return <Pending of={opened} />;
  const tournament = tournamentOfRoom(code);
  if (tournament) return <Redirect to={`/t/${tournament}`} />;
  return (
    <div class={CLOSED_PAGE}>
      <Closed code={code} />
    </div>
  );
}
