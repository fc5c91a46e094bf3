// What this browser remembers. Two servers under different paths of one host share a
// localStorage, so each key carries the path. Where storage is blocked, values are kept in
// memory until the page closes.

export const PREFIX = `samedeal:${new URL(".", document.baseURI).pathname}:`;

/** @type {Map<string, string | null>} */
const unsaved = new Map();
let askedToKeep = false;

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Anything but a list under the key counts as an empty one. @param {string} key @returns {any[]} */
export function listAt(key) {
  try {
    return [...JSON.parse(recall(key) ?? "[]")];
  } catch {
    return [];
  }
}

/** @param {string} key @param {string | null} value */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
  } catch {
    unsaved.set(key, value);
  }
}

/** Ask the browser not to clear this site's storage. It may say no, and over plain HTTP it cannot be asked. */
export function askToKeepStorage() {
  if (!askedToKeep) navigator.storage?.persist?.().catch(() => {});
  askedToKeep = true;
}
