// Who the player is: asking for a name, signing in on another device, and keeping the account.

export * from "./lesson_offer";
export * from "./naming";
export * from "./screen";
export * from "./secrets";
