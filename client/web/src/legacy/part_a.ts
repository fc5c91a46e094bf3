// The screens of this part that are not converted yet.

import { legacyScreen } from "./adapter";
import { create as createScreen } from "./screens/create.js";
import { room as roomScreen } from "./screens/room.js";
import { watchNow as watchNowScreen } from "./screens/watch_now.js";

export const create = legacyScreen(createScreen);
export const room = legacyScreen(roomScreen);
export const watchNow = legacyScreen(watchNowScreen);
