// What this browser remembers. Two servers under different paths of one host share a
// localStorage, so each key carries the path. Where storage is blocked, values are kept in
// memory until the page closes.

const PREFIX = `samedeal:${new URL(".", document.baseURI).pathname}:`;

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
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
