// The home page, and the search for a quick match.

export { QuickScreen } from "./quick";
export { HomeScreen } from "./screen";
