// Commits a peer's moves as samedeal does: in groups, on another thread, to a table with no index.
const { Worker, isMainThread, parentPort, workerData } = require("node:worker_threads");

// Returns a function that stores a move, and calls `then` once that is on the disk.
function openJournal(path, gapMs) {
  const writer = new Worker(__filename, { workerData: path });
  let values = [];
  let waiting = [];
  let committing = [];
  let busy = false;
  let nextAt = 0;

  function commit() {
    nextAt = performance.now() + gapMs;
    writer.postMessage(values);
    [values, committing, waiting] = [[], waiting, []];
  }

  function schedule() {
    busy = waiting.length > 0;
    const leftMs = nextAt - performance.now();
    if (busy && leftMs >= 1) setTimeout(commit, leftMs);
    else if (busy) setImmediate(commit);
  }

  writer.on("message", () => {
    for (const then of committing) then();
    schedule();
  });
  return (race, player, seq, move, ms, then) => {
    values.push(race, player, seq, move, ms);
    waiting.push(then);
    if (!busy) schedule();
  };
}

function write(path) {
  const db = new (require("better-sqlite3"))(path);
  db.pragma("journal_mode = WAL");
  db.pragma("synchronous = FULL");
  db.exec("CREATE TABLE journal (race TEXT, player TEXT, seq INTEGER, move TEXT, ms INTEGER)");
  const insert = db.prepare("INSERT INTO journal VALUES (?, ?, ?, ?, ?)");
  const insertAll = db.transaction((v) => {
    for (let at = 0; at < v.length; at += 5) insert.run(v[at], v[at + 1], v[at + 2], v[at + 3], v[at + 4]);
  });
  parentPort.on("message", (values) => {
    insertAll(values);
    parentPort.postMessage(null);
  });
}

if (isMainThread) module.exports = { openJournal };
else write(workerData);
