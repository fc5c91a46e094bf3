// A Chateau race on boardgame.io, with its store in memory: node boardgame.js PORT
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
const { deal, play } = require("./chateau.js");

const race = {
  name: "race",
  disableUndo: true,
  setup: ({ ctx }, { cards }) => ({ boards: ctx.playOrder.map(() => deal(cards)) }),
  turn: { activePlayers: ActivePlayers.ALL },
  playerView: ({ G, playerID }) => ({
    board: G.boards[playerID],
    progress: G.boards.map((board) => board.progress),
  }),
  moves: {
    play: {
      client: false,
      ignoreStaleStateID: true, // Racers move at the same time.
      move: ({ G, playerID }, seq, move) => (play(G.boards[playerID], seq, move) ? undefined : INVALID_MOVE),
    },
  },
};

// It hands `port` to Koa's listen, which takes an object too.
Server({ games: [race], origins: [] }).run({
  port: { port: Number(process.argv[2]), host: "127.0.0.1" },
});
