// The games' rules, the judge of lessons, and the playback of records.

export * from "./board";
export * from "./cards";
export * from "./games";
export * from "./lessons";
export * from "./playback";
export * from "./standings";
export * from "./wording";
