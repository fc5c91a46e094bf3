// What this browser remembers. Two servers under different paths of one host share a
// localStorage, so each key carries the path. Where storage is blocked, values are kept in
// memory until the page closes.

import { type Signal, signal, untracked } from "@preact/signals";

export const PREFIX = `samedeal:${new URL(".", document.baseURI).pathname}:`;

const unsaved: Map<string, string | null> = new Map();
/** Whatever has read a key runs again when that key's signal is set. */
const changes = new Map<string, Signal<object>>();
let askedToKeep = false;

function changeOf(key: string) {
  const change = changes.get(key) ?? signal({});
  changes.set(key, change);
  return change;
}

addEventListener("storage", ({ key }) => {
  for (const [name, change] of changes) if (key === null || key === PREFIX + name) change.value = {};
});

/** A component that reads a key is drawn again when any tab changes it. */
export function recall(key: string) {
  changeOf(key).value;
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Anything but a list under the key counts as an empty one. */
export function listAt<Item>(key: string): Item[] {
  try {
    return [...JSON.parse(recall(key) ?? "[]")];
  } catch {
    return [];
  }
}

export function remember(key: string, value: string | null) {
  if (untracked(() => recall(key)) === value) return;
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
  } catch {
    unsaved.set(key, value);
  }
  changeOf(key).value = {};
}

/** Ask the browser not to clear this site's storage. It may say no, and over plain HTTP it cannot be asked. */
export function askToKeepStorage() {
  if (!askedToKeep) navigator.storage?.persist?.().catch(() => {});
  askedToKeep = true;
}
