// Leaderboards.

export { BoardTable } from "./board_table";
export { ignoreUnknown, LeadersScreen } from "./screen";
