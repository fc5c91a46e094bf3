// Choosing a game, its rules and controls, and how this browser likes to play it.

export * from "./help";
export * from "./picker";
export * from "./preferences";
