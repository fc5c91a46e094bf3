// Builds the browser client: node build.js FOLDER. What the folder held is replaced.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, extname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build } from "esbuild";

const HERE = dirname(fileURLToPath(import.meta.url));
const ENTRY = "shell/start.ts";
const STILL_LOADING = "The game is still loading. If this notice stays, reload the page.";

const read = (path) => readFileSync(join(HERE, path));
const loadedWith = (item) => item.imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path);

/** Ends the program if the source has an error, which esbuild has printed by then. */
async function compile(options) {
  const shared = { absWorkingDir: HERE, bundle: true, minify: true, target: "es2022", charset: "utf8" };
  const { metafile, outputFiles } = await build({ ...shared, metafile: true, write: false, ...options }).catch(() =>
    process.exit(1),
  );
  const files = new Map(outputFiles.map(({ path, contents }) => [relative(HERE, path).replace("\\", "/"), contents]));
  const entry = Object.keys(metafile.outputs).find((path) => metafile.outputs[path].entryPoint === ENTRY);
  return { ...metafile, files, entry };
}

const compileClient = (plugins) =>
  compile({
    entryPoints: [ENTRY],
    outdir: "assets",
    entryNames: "[name]-[hash]",
    splitting: true,
    format: "esm",
    banner: { js: "/*! The licences of the libraries in this client are in ../licences.txt */" },
    plugins,
  });

/** A module or an output, and all that its `import` statements load in turn. */
function withImports(graph, start) {
  const found = new Set([start]);
  for (const path of found) for (const next of loadedWith(graph[path])) if (next in graph) found.add(next);
  return found;
}

/**
 * esbuild makes a file for each set of screens that share some code, and the first visit would fetch dozens.
 * When every screen that loads on demand imports all that the first one does, that code is a single file.
 */
function shareOneFile({ inputs, outputs }) {
  const atStart = withImports(inputs, ENTRY);
  const main = [...atStart].find((path) => path.startsWith("src/main."));
  const imports = loadedWith(inputs[main])
    .filter((path) => path in inputs && extname(path) !== ".css")
    .map((path) => `import ${JSON.stringify(join(HERE, path))};`);
  const later = Object.values(outputs)
    .filter(({ entryPoint }) => entryPoint && !atStart.has(entryPoint))
    .map(({ entryPoint }) => join(HERE, entryPoint));
  const load = ({ path }) =>
    later.includes(path) ? { contents: [readFileSync(path), ...imports].join("\n"), loader: "default" } : undefined;
  return { name: "share-one-file", setup: (builder) => builder.onLoad({ filter: /\.[jt]sx?$/ }, load) };
}

function licences({ inputs }) {
  const folders = Object.keys(inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(read(`${folder}/package.json`));
    return `${name} ${version}\n\n${read(`${folder}/LICENSE`)}`;
  });
  return ["The libraries in samedeal's browser client, and their licences.\n", ...notices].join("\n");
}

function page({ scripts: [script, ...imported], styles, icon }) {
  const tags = [
    `<link rel="stylesheet" href="${styles}" />`,
    `<script type="module" src="${script}"></script>`,
    ...imported.map((path) => `<link rel="modulepreload" href="${path}" />`),
  ];
  return read("src/index.html")
    .toString()
    .replace("<!-- bundle -->", tags.join("\n    "))
    .replace("</body>", `  <p id="still-loading" role="status">${STILL_LOADING}</p>\n  </body>`)
    .replaceAll('"icon.svg"', `"${icon}"`);
}

function write(folder, files) {
  rmSync(folder, { recursive: true, force: true });
  for (const [name, contents] of files) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    // The server fills in the page, so that one cannot be compressed here.
    if (![".png", ".html"].includes(extname(name))) {
      writeFileSync(`${path}.gz`, gzipSync(contents, { level: 9 }));
      writeFileSync(`${path}.br`, brotliCompressSync(contents));
    }
    writeFileSync(path, contents);
  }
}

const plain = await compileClient([]);
const client = await compileClient([shareOneFile(plain)]);
// This sheet has every screen's styles, in the order of the source's own imports.
const styles = plain.outputs[plain.entry].cssBundle;
const icon = `assets/icon-${createHash("sha256").update(read("src/icon.svg")).digest("hex").slice(0, 8)}.svg`;
const assets = new Map([
  ...[...client.files].filter(([path]) => extname(path) !== ".css"),
  [styles, plain.files.get(styles)],
  [icon, read("src/icon.svg")],
]);
const scripts = [...withImports(client.outputs, client.entry)];
const worker = await compile({
  entryPoints: ["shell/worker/service_worker.ts"],
  outfile: "service_worker.js",
  define: { ASSETS: JSON.stringify([...assets.keys()]), NAMED_BY_PAGE: JSON.stringify([...scripts, styles, icon]) },
});
const pictures = ["icon.svg", ...readdirSync(join(HERE, "src/icons")).map((name) => `icons/${name}`)];

write(resolve(process.argv[2]), [
  ...assets,
  ...worker.files,
  ...pictures.map((name) => [name, read(`src/${name}`)]),
  ["licences.txt", licences(client)],
  ["index.html", page({ scripts, styles, icon })], // It is last, since `make` takes it as the sign of a whole build.
]);
