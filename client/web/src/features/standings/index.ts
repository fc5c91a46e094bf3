// Who is ahead: as live bars, as a chart, as the table of a result, and as its headline.

export * from "./bars";
export * from "./result_table";
export * from "./score_chart";
export * from "./unrated";
export * from "./verdict";
