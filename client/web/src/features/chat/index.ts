// The chat of a room or a tournament.

export { ChatPanel } from "./panel";
export { draftIn, hasDrafts } from "./writing";
