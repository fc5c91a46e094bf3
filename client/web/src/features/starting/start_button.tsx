// Starts a room's race, for its host or an official.

import type { Room } from "../../net";
import { Button } from "../../ui";

export function StartButton({ room, kind }: { room: Room; kind?: string }) {
  const alone = room.me && room.state.players.length === 1;
  const label = room.state.phase === "finished" ? "Start another race" : alone ? "Play alone" : "Start now";
  return (
    room.can("start") && (
      <Button action={() => room.start()} kind={kind}>
        {label}
      </Button>
    )
  );
}
