// What the panels of a club share.

import type { Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { control } from "../../ui";

/** A club as its page last read it. */
export type Club = {
  view: Protocol.ClubView;
  /** When the view came, by `performance.now`. */
  readAt: number;
  /** Waits for a request about the club, and shows what it changed. */
  change: (request: Promise<unknown>) => Promise<void>;
  /** Null is the current season. */
  wantedSeason: Signal<number | null>;
};

/** The items to show of a long list, and the button that shows the rest. */
export function useShortened<Item>(items: Item[], always: (item: Item, index: number) => boolean) {
  const [whole, setWhole] = useState(false);
  const shown = whole ? items : items.filter(always);
  const more = shown.length < items.length && control(`Show all ${items.length}`, () => setWhole(true), "small");
  return { shown, more };
}
