// Bundles src/ into the Python package samedeal_web.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const OUT = "../samedeal_web/built";

rmSync(OUT, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: process.cwd(),
  entryPoints: ["./src/main"],
  outdir: `${OUT}/assets`,
  entryNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2022",
  minify: true,
  metafile: true,
  logLevel: "warning",
}).catch(() => process.exit(1));
const [script, { cssBundle }] = Object.entries(metafile.outputs).find(([, { entryPoint }]) =>
  entryPoint?.startsWith("src/main."),
);
const tags = `<link rel="stylesheet" href="${relative(OUT, cssBundle)}" />
    <script type="module" src="${relative(OUT, script)}"></script>`;
cpSync("src/icon.svg", `${OUT}/icon.svg`);
cpSync("src/icons", `${OUT}/icons`, { recursive: true });
writeFileSync(`${OUT}/index.html`, readFileSync("src/index.html", "utf8").replace("<!-- bundle -->", tags));
