// The Hint button of a practice game, its key, and what it says.

import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { ask, type Race, useWhileShown } from "../../net";
import { keyOf } from "../../table";
import { Button, classes } from "../../ui";
import type { InRace } from "./notes";

const INVITATION = "There is no clock, and this game counts for nothing. Ask for a hint whenever you like.";

/** The latest hint, with the move after which it was asked for. */
const latest = signal<{ race: Race; seq?: number; hint: Protocol.Hint } | null>(null);

export const hintFor = (race: Race) =>
  latest.value?.race === race && latest.value.seq === race.own?.seq ? latest.value.hint : null;

export function HintButton({ race }: { race: Race }) {
  const button = useRef<HTMLButtonElement>(null);
  async function askForHint() {
    latest.value = { race, seq: race.own?.seq, hint: await ask("hint", { race: race.id }) };
  }
  function press(event: KeyboardEvent) {
    const other = event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog");
    if (!other && keyOf(event) === "h") button.current?.click();
  }
  useWhileShown((until) => document.addEventListener("keydown", press, { signal: until }));
  return (
    <Button action={askForHint} kind="primary" ref={button} aria-keyshortcuts="H">
      Hint
    </Button>
  );
}

export function Coach({ room, race }: InRace) {
  const hint = hintFor(race);
  return (
    room.state.practice && (
      <p class={classes("coach", !hint && "muted")} role="status">
        {hint?.reason ?? INVITATION}
      </p>
    )
  );
}
