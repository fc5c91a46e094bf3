// Finds the game that a review's address names.

import { ask, session, useOpened } from "../../net";
import { Pending, type Route, useTitle } from "../../ui";
import { Review } from "./review";

/** The seat that an address means, by id or by name. If it names nobody, that is the visitor's own, or else the last. */
function seatOf({ players }: Protocol.Record, typed: string) {
  if (!typed) return players.find((row) => row.player === session.me) ?? players[players.length - 1];
  const folded = (text: string) => text.normalize().toUpperCase().toLowerCase();
  const seat = players.find((row) => [row.player, folded(row.name)].includes(folded(typed)));
  if (!seat) throw new Error(`“${typed}” did not play in that race`);
  return seat;
}

export function ReviewScreen({ parts: [race = "", typed = ""], query }: Route) {
  useTitle("Review");
  const subject = useOpened(async () => {
    const { record } = await ask("record", { race });
    return { record, seat: seatOf(record, typed) };
  });
  return subject.value ? <Review {...subject.value} query={query} /> : <Pending of={subject} />;
}
