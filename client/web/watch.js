// Builds the client and starts a server, again after each change: node watch.js FOLDER COMMAND...
// A server reads the client only as it starts. An open page then reloads, as it does after any upgrade.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, watch } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const HERE = dirname(fileURLToPath(import.meta.url));
const SETTLE_MS = 100; // An editor saves a file in several steps.
const [folder, command, ...words] = process.argv.slice(2);
let [server, timer, turn] = [null, null, Promise.resolve()];
let watchers = [];

/** Node's own recursive watch loses a file once an editor has saved it by replacing it. */
function watchBelow(path) {
  const inner = readdirSync(path, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return [watch(path, rebuildSoon), ...inner.flatMap(({ name }) => watchBelow(join(path, name)))];
}

async function stop() {
  if (server?.kill()) await once(server, "exit");
}

async function rebuild() {
  for (const watcher of watchers) watcher.close();
  watchers = ["src", "shell"].flatMap((source) => watchBelow(join(HERE, source)));
  if (spawnSync(process.execPath, [join(HERE, "build.js"), folder], { stdio: "inherit" }).status !== 0) return;
  await stop();
  server = spawn(command, words, { stdio: "inherit" });
}

function rebuildSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    turn = turn.then(rebuild);
  }, SETTLE_MS);
}

process.on("SIGTERM", () => stop().then(() => process.exit()));
rebuildSoon();
