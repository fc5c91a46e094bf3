// The table as components.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Board } from "../rules";
import { allowDragging } from "./drag";
import { fan } from "./faces";
import type { Mark } from "./marks";
import { MoveInput, type MoveListener } from "./move_input";
import { Table } from "./table";

type Shown = { board: Board; marks?: Mark[] };

function Mounted({ element }: { element: Element }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.replaceChildren(element), [element]);
  return <div class="mounted" ref={host} />;
}

function TableView({ table, board, marks = [] }: Shown & { table: Table }) {
  useLayoutEffect(() => {
    table.show(board);
    table.mark(marks);
  });
  return <Mounted element={table.element} />;
}

/** A board to look at. */
export function BoardView({ game, label, ...shown }: Shown & { game: Game; label: string }) {
  const table = useMemo(() => new Table(game, label), [game, label]);
  return <TableView table={table} {...shown} />;
}

/** The player's own table, which listens for keys for as long as the component is shown. `PlayableBoard` draws it. */
export function usePlayableTable(game: Game, listener: MoveListener) {
  const latest = useRef(listener);
  latest.current = listener;
  const { input, shown } = useMemo(() => {
    const [table, shown] = [new Table(game, "Your board", true), new AbortController()];
    const forward: MoveListener = {
      play: (move) => latest.current.play(move),
      refuse: (message) => latest.current.refuse(message),
      narrate: (message) => latest.current.narrate(message),
    };
    const input = new MoveInput(table, forward, shown.signal);
    allowDragging(table, input);
    return { input, shown };
  }, [game]);
  useLayoutEffect(() => () => shown.abort(), [shown]);
  return input;
}

export function PlayableBoard({ input, ...shown }: Shown & { input: MoveInput }) {
  // A parent's effect runs after its child's, so the table has the new board by now.
  useLayoutEffect(() => input.refresh());
  return <TableView table={input.table} {...shown} />;
}

/** A few cards spread as in a hand, for decoration. */
export const Fan = ({ cards }: { cards: Card[] }) => <Mounted element={useMemo(() => fan(cards), [String(cards)])} />;
