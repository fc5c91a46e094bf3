// Keeping somebody out of a room by name, and letting them back in.

import { useRef } from "preact/hooks";
import type { Room } from "../../net";
import { Button, Form, type FormFields, infoDialog, nameOf, PlayerName, Submit, TextBox } from "../../ui";

/** The items of a list, for whoever can take a removal back. */
export const removedLines = (room: Room) =>
  room.can("remove") &&
  room.state.removed?.map(({ player, name }) => (
    <li key={player}>
      <div>
        <PlayerName player={{ name }} />
        <span class="muted">removed</span>
      </div>
      <Button action={() => room.ask("remove", { player, removed: false })} kind="quiet small">
        <span>
          Let <span class="unseen">{nameOf({ name })} </span>back in
        </span>
      </Button>
    </li>
  ));

function Removals({ room }: { room: Room }) {
  const box = useRef<HTMLInputElement>(null);
  async function remove({ name }: FormFields) {
    await room.ask("remove", { player: name.trim() });
    box.current?.form?.reset();
  }
  return (
    <>
      <p class="muted">A player or a spectator whom you remove cannot sit or chat here, or watch a private room.</p>
      <ul class="lines">{removedLines(room)}</ul>
      <Form kind="inline" action={remove}>
        <TextBox name="name" ref={box} placeholder="A name" aria-label="Who to keep out" />
        <Submit kind="">Remove</Submit>
      </Form>
    </>
  );
}

export function RemovalsButton({ room }: { room: Room }) {
  const open = () => infoDialog("Keep somebody out", <Removals room={room} />, "Done");
  return (
    room.can("remove") &&
    !room.state.practice && (
      <Button action={open} kind="small">
        Keep out…
      </Button>
    )
  );
}
