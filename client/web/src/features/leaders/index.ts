// Leaderboards.

export { BoardTable } from "./board_table";
export { LeadersScreen } from "./screen";
