// The table as components.

import { untracked, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { chosen } from "../net";
import type { Board } from "../rules";
import { blankCard, paint } from "./faces";
import type { Mark } from "./marks";
import { MoveInput, type MoveListener } from "./move_input";
import { followPointers } from "./pointer";
import { Table } from "./table";

type Shown = { board: Board; marks?: Mark[] };

/** `input` is the table's own, if it is playable. */
function TableView({ table, input, board, marks = [] }: Shown & { table: Table; input?: MoveInput }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.replaceChildren(table.element), [table]);
  useLayoutEffect(() => {
    table.show(board);
    table.mark(marks);
    input?.refresh();
  });
  return <div class="mounted" ref={host} />;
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
    const [table, shown] = [
      new Table(
        game,
        "Your board",
        untracked(() => chosen("thumb")),
      ),
      new AbortController(),
    ];
    const input = new MoveInput(table, () => latest.current, shown.signal);
    followPointers(table, input);
    return { input, shown };
  }, [game]);
  useLayoutEffect(() => () => shown.abort(), [shown]);
  useSignalEffect(() => input.table.turnTo(chosen("thumb")));
  return input;
}

export function PlayableBoard(props: Shown & { input: MoveInput }) {
  // The styles could ask `:has(.playable)`, but then every new card would have the page's styles checked again.
  useLayoutEffect(() => {
    document.body.classList.add("at-table");
    return () => document.body.classList.remove("at-table");
  }, []);
  return <TableView table={props.input.table} {...props} />;
}

/** A few cards spread as in a hand, for decoration. */
export function Fan({ cards }: { cards: Card[] }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const spread = cards.map((card) => paint(blankCard(), card));
    for (const [n, card] of spread.entries()) card.style.setProperty("--turn", String(n - (cards.length - 1) / 2));
    host.current?.replaceChildren(...spread);
  }, [String(cards)]);
  return <div class="fan" aria-hidden ref={host} />;
}
