// What a room and a tournament have in common: a chat, casters and officials.

import type { Fields } from "./link";
import type { Room } from "./room";
import type { Tournament } from "./tournament";

type Shared = "appoint" | "silence" | "set_overlay";

export type Venue = Pick<
  Room | Tournament,
  "session" | "code" | "address" | "staff" | "chat" | "chatClosed" | "chatHeld" | "noText"
> & {
  can(right: Shared): boolean;
  ask<Type extends Shared>(type: Type, ...fields: Fields<Type, "room" | "tournament">): Promise<unknown>;
};
