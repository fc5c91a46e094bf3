// The name beside a line, and what can be done about whoever wrote it.

import { mutedPlayers, setMuted, type Venue } from "../../net";
import { choice, nameOf, useAction } from "../../ui";
import { reportChat } from "../reporting";

async function openSpeaker(venue: Venue, { player, name }: Protocol.SaidEvent) {
  const [muted, silenced] = [mutedPlayers().includes(player), Boolean(venue.staff.silenced?.includes(player))];
  const text = [
    "Muting hides their lines in this browser, and they are not told.",
    venue.can("silence") && " Silencing stops them from speaking here at all.",
  ];
  const answer = await choice(nameOf({ name }), text, [
    ["mute", muted ? "Unmute" : "Mute"],
    venue.can("silence") && ["silence", silenced ? "Let them speak" : "Silence"],
    ["report", "Report"],
    ["", "Close"],
  ]);
  if (answer === "mute") setMuted(player, !muted);
  if (answer === "silence") await venue.ask("silence", { player, silenced: !silenced });
  if (answer === "report") await reportChat(venue, player, name);
}

export function Speaker({ venue, line }: { venue: Venue; line: Protocol.SaidEvent }) {
  const { run } = useAction();
  const name = <bdi>{nameOf(line)}</bdi>;
  if (line.player === venue.session.me) return <strong>{name}</strong>;
  return (
    <button type="button" class="speaker" title="Mute or report" onClick={() => run(() => openSpeaker(venue, line))}>
      {name}
    </button>
  );
}
