// What can be done with a finished race, besides watching it.

import { absolute, session } from "../../net";
import { Button, CopyButton, DownloadButton, go, LinkButton } from "../../ui";
import { readyToBegin } from "../starting";

export function Actions({ race, game, undo, limit_s, tournament, deal_number }: Protocol.Record) {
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
      {tournament && <LinkButton href={`#/t/${tournament}`}>Deal {deal_number} of a tournament</LinkButton>}
    </div>
  );
}
