// Takes the player to another screen.

/** Build the present screen again. */
export const reshow = () => dispatchEvent(new Event("hashchange"));

/** @param {string} path The part of the address after the `#`. */
export function go(path, { replace = false } = {}) {
  if (location.hash === `#${path}`) reshow();
  else if (replace) location.replace(`#${path}`);
  else location.hash = path;
}

/** The path that a typed room code or a pasted link leads to. Throws if it is neither. @param {string} text */
export function pathOfCodeOrLink(text) {
  const [address, fragment = ""] = text.trim().split("#");
  const [path] = address.split("?");
  const link =
    fragment.match(/^\/?(r|watch|replay)\/([a-z0-9]+)/i) ?? path.match(/(?:^|\/)(r|replay)\/([a-z0-9]+)\W*$/i);
  if (link) return `/${link[1].toLowerCase()}/${link[2]}`;
  const code = path.match(/^([a-z0-9]+)\W*$/i);
  if (!code) throw new Error("That is neither a room’s code nor a link to a room");
  return `/r/${code[1]}`;
}
