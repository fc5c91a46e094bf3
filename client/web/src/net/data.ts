// The one way in which a screen reads from the server and keeps what it has read current.

import { batch, effect, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { useWhileShown } from "./lifetime";
import { Refused } from "./link";
import { session } from "./page_session";
import { reactive } from "./reactive";
import { followTopic, type Topic } from "./topics";

/** The session's events after which anything that was read may be out of date. */
const OCCASIONS = ["open", "visible", "player", "account", "seat", "midnight"] as const;

/** How many reads have yet to give a screen what it is waiting for. */
export const awaited = signal(0);

function awaiting<Value>(promise: Promise<Value>) {
  awaited.value = awaited.peek() + 1;
  return promise.finally(() => {
    awaited.value = awaited.peek() - 1;
  });
}

/** Until there is a value or an error, it is loading. */
export class Loaded<Value> {
  @reactive accessor value: Value | undefined;
  @reactive accessor error: unknown;

  settle(value: Value | undefined, error?: unknown) {
    batch(() => {
      [this.value, this.error] = [value, error];
    });
  }
}

type Topics<Value> = Topic[] | ((value: Value) => Topic[]);

class Data<Value> extends Loaded<Value> {
  #load;
  #topics;
  #followed: Topic[] = [];
  #following = new AbortController();
  /** The number of the latest read. The answer to an earlier one is dropped. */
  #latest = 0;
  #reading = false;
  #stale = false;

  constructor(topics: Topics<Value>, load: () => Promise<Value>) {
    super();
    this.#topics = topics;
    this.#load = load;
  }

  /** Read it again now, such as after a request that changes it. It never rejects. */
  reload = () => this.#read(false);

  keepCurrent(until: AbortSignal) {
    // Listening comes first, so that no change after the read is missed.
    if (Array.isArray(this.#topics)) this.#follow(this.#topics);
    const stopTracking = effect(() => void awaiting(this.#read(true)));
    for (const occasion of OCCASIONS) session.on(occasion, () => this.#refresh(), until);
    until.addEventListener("abort", () => {
      stopTracking();
      this.#latest += 1;
      this.#following.abort();
    });
  }

  /** @param anew Whether the question has changed, so that the old value is no answer to it. */
  async #read(anew: boolean) {
    const number = ++this.#latest;
    [this.#reading, this.#stale] = [true, false];
    const outcome = await this.#load().then(
      (value) => ({ value }),
      (error: unknown) => ({ error }),
    );
    if (number !== this.#latest) return;
    this.#reading = false;
    if ("value" in outcome) this.settle(outcome.value);
    else if (anew || this.value === undefined || !passing(outcome.error)) this.settle(undefined, outcome.error);
    if (!Array.isArray(this.#topics) && this.value !== undefined) this.#follow(this.#topics(this.value));
    if (this.#stale) this.#refresh();
  }

  /** A page that is hidden or cut off asks nothing, because its return is an occasion too. */
  #refresh() {
    if (this.#reading) this.#stale = true;
    else if (!document.hidden && session.link.connected) this.reload();
  }

  /** The earlier topics are given up last, so that one that stays is followed without a break. */
  #follow(topics: Topic[]) {
    if (String(topics) === String(this.#followed)) return;
    const earlier = this.#following;
    this.#following = new AbortController();
    for (const topic of topics) followTopic(topic, () => this.#refresh(), this.#following.signal);
    earlier.abort();
    // Whatever has been read so far was read before a new topic was followed.
    this.#stale ||= topics.some((topic) => !this.#followed.includes(topic));
    this.#followed = topics;
  }
}

/** What cannot be had just now is left as it was, but what has gone or is now closed to the player must not stay. */
const passing = (error: unknown) => error instanceof Refused && !["not_found", "forbidden"].includes(error.code);

/**
 * Load a value, and again when one of its topics changes, after a reconnection, a sign-in or a return to
 * the tab, and when a signal changes that `load` read before its first `await`. Only the first
 * arguments count, so a component whose props say what to load needs a `key`.
 */
export function useData<Value>(topics: Topics<Value>, load: () => Promise<Value>) {
  const data = useMemo(() => new Data(topics, load), []);
  useWhileShown((until) => data.keepCurrent(until));
  return data;
}

/** Open something once, such as a room, a tournament or a record. The signal fires when the component goes. */
export function useOpened<Value>(open: (until: AbortSignal) => Promise<Value>) {
  const opened = useMemo(() => new Loaded<Value>(), []);
  const failed = (error: unknown) => opened.settle(undefined, error);
  useWhileShown((until) => awaiting(open(until).then((value) => opened.settle(value), failed)));
  return opened;
}
