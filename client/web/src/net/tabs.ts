// What this browser's other tabs are doing, where the server does not say.

import { PREFIX } from "./storage";

type TabMessage = { type: "signed_in" | "who_searches" } | { type: "search"; tab: number; game: string | null };

export class OtherTabs {
  #channel = new BroadcastChannel(PREFIX);
  #id = Math.random();
  /** The game that each of them is finding a rival for. */
  #searches: Map<number, string | null> = new Map();
  #ownSearch: string | null = null;

  /** @param signedIn Called when another tab has signed in. */
  constructor(signedIn: () => void, until?: AbortSignal) {
    this.#channel.onmessage = ({ data }: MessageEvent<TabMessage>) => {
      if (data.type === "search") this.#searches.set(data.tab, data.game);
      else if (data.type === "signed_in") signedIn();
      else if (this.#ownSearch) this.announceSearch(this.#ownSearch);
    };
    addEventListener("pagehide", () => this.announceSearch(null), { signal: until });
    until?.addEventListener("abort", () => this.#channel.close());
    this.askAgain();
  }

  /** The game that another tab is finding a rival for, if any. */
  get searchedGame() {
    return [...this.#searches.values()].find(Boolean) ?? null;
  }

  /** A tab that crashes cannot say that its search has ended, so only those that answer are believed. */
  askAgain() {
    this.#searches.clear();
    this.#post({ type: "who_searches" });
  }

  announceSignIn() {
    this.#post({ type: "signed_in" });
  }

  /** @param game It is null once this tab has stopped searching. */
  announceSearch(game: string | null) {
    this.#ownSearch = game;
    this.#post({ type: "search", tab: this.#id, game });
  }

  #post(message: TabMessage) {
    this.#channel.postMessage(message);
  }
}
