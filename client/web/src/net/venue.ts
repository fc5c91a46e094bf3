// What has a chat, casters and officials.

import type { Room } from "./room";
import type { Tournament } from "./tournament";

export type Venue = Room | Tournament;
