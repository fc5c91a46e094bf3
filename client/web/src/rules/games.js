// The games are the server's declarations, so a new one needs no change here.

/** @type {Map<string, Game>} */
export const GAMES = new Map();

export async function loadGames() {
  const response = await fetch("api/games");
  if (!response.ok) throw new Error(`The server answered ${response.status}`);
  for (const game of await response.json()) GAMES.set(game.name, game);
}

/** @param {string} name */
export function gameNamed(name) {
  const game = GAMES.get(name);
  if (!game) throw new Error(`There is no game “${name}” here`);
  return game;
}

/** @param {Game} game */
export const hasStock = (game) => !game.foundations && game.dealt < game.goal;
