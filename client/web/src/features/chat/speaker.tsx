// The name beside a line, and what can be done about whoever wrote it.

import { mutedPlayers, setMuted, type Venue } from "../../net";
import { Button, dialog, nameOf } from "../../ui";
import { reportChat } from "../reporting";

function openSpeaker(venue: Venue, { player, name }: Protocol.SaidEvent) {
  const [muted, silenced] = [mutedPlayers().includes(player), Boolean(venue.staff.silenced?.includes(player))];
  const silence = () => venue.ask("silence", { player, silenced: !silenced });
  dialog(nameOf({ name }), (close) => {
    const closing = (action: () => unknown) => async () => {
      await action();
      close();
    };
    return (
      <>
        <p class="muted">
          Muting hides their lines in this browser, and they are not told.
          {venue.can("silence") && " Silencing stops them from speaking here at all."}
        </p>
        <div class="actions">
          <Button action={closing(() => setMuted(player, !muted))}>{muted ? "Unmute" : "Mute"}</Button>
          {venue.can("silence") && <Button action={closing(silence)}>{silenced ? "Let them speak" : "Silence"}</Button>}
          <Button action={closing(() => reportChat(venue, player, name))}>Report</Button>
          <Button action={close}>Close</Button>
        </div>
      </>
    );
  });
}

export function Speaker({ venue, line }: { venue: Venue; line: Protocol.SaidEvent }) {
  const name = <bdi>{nameOf(line)}</bdi>;
  if (line.player === venue.session.me) return <strong>{name}</strong>;
  return (
    <button type="button" class="speaker" title="Mute or report" onClick={() => openSpeaker(venue, line)}>
      {name}
    </button>
  );
}
