// Takes the player to another screen.

// A room's code is shorter.
const TOURNAMENT_CODE_LENGTH = 8;

/** Build the present screen again. */
export const reshow = () => dispatchEvent(new Event("hashchange"));

/** @param {string} path The part of the address after the `#`. */
export function go(path, { replace = false } = {}) {
  if (location.hash === `#${path}`) reshow();
  else if (replace) location.replace(`#${path}`);
  else location.hash = path;
}

/** The path that a typed code or a pasted link leads to. Throws if it is neither. @param {string} text */
export function pathOfCodeOrLink(text) {
  const [address, fragment = ""] = text.trim().split("#");
  const [path] = address.split("?");
  const link =
    fragment.match(/^\/?(r|t|c|join|watch|replay)\/([a-z0-9]+)/i) ??
    path.match(/(?:^|\/)(r|t|c|join|replay)\/([a-z0-9]+)\W*$/i);
  if (link) return `/${link[1].toLowerCase()}/${link[2]}`;
  const code = path.match(/^([a-z0-9]+)\W*$/i);
  if (!code) throw new Error("That is neither the code of a room or tournament, nor a link to one");
  return `/${code[1].length === TOURNAMENT_CODE_LENGTH ? "t" : "r"}/${code[1]}`;
}
