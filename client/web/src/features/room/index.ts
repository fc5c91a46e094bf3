// A room, for a racer or a spectator: opening one, its lobby, its race and its result.

export { CreateScreen } from "./create";
export { RoomScreen } from "./screen";
export { WatchNowScreen } from "./watch_now";
