// Takes the player to another screen.

/** @param {string} path The part of the address after the `#`. */
export function go(path, { replace = false } = {}) {
  if (location.hash === `#${path}`) dispatchEvent(new Event("hashchange"));
  else if (replace) location.replace(`#${path}`);
  else location.hash = path;
}
