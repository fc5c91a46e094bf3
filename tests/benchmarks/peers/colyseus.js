// A Chateau race on Colyseus: node colyseus.js PORT [PATCH_MS PING_MS [COMMIT_GAP_MS DATABASE]]
// Boards stay out of the schema, which is cheaper than syncing them. Only progress is in it.
const { Room, Server } = require("@colyseus/core");
const { schema } = require("@colyseus/schema");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const { deal, play } = require("./chateau.js");
const { openJournal } = require("./journal.js");

const [port, patchMs, pingMs, gapMs] = process.argv.slice(2, 6).map(Number);
const store = process.argv[6] && openJournal(process.argv[6], gapMs);
const Standing = schema({ score: "uint8", timeMs: "uint32" }, "Standing");
const State = schema({ standings: { map: Standing } }, "State");

class Race extends Room {
  onCreate({ cards, seats }) {
    this.cards = cards;
    this.maxClients = seats;
    this.state = new State();
    if (patchMs) this.patchRate = patchMs;
    this.onMessage("move", (client, { seq, move }) => {
      const board = client.userData;
      if (!play(board, seq, move)) return client.send("error", { seq });
      const { progress } = board;
      const ms = this.clock.elapsedTime;
      if (!store) return this.accept(client, seq, progress, ms);
      store(this.roomId, client.sessionId, seq, move, ms, () => this.accept(client, seq, progress, ms));
    });
  }

  accept(client, seq, progress, ms) {
    const standing = this.state.standings.get(client.sessionId);
    if (progress > standing.score) {
      standing.score = progress;
      standing.timeMs = ms;
    }
    client.send("ok", { seq, progress });
  }

  onJoin(client) {
    client.userData = deal(this.cards);
    this.state.standings.set(client.sessionId, new Standing({ score: 0, timeMs: 0 }));
  }
}

const transport = new WebSocketTransport(pingMs ? { pingInterval: pingMs } : {});
const server = new Server({ transport, greet: false });
server.define("race", Race);
server.listen(port, "127.0.0.1");
