// Puts the site together in dist/, from site/, the bound WebAssembly and results/.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { build } from "esbuild";

const folders = ["pictures", "tables", "b-files", "oeis"];
const records = folders.flatMap((folder) =>
  readdirSync(`../../results/${folder}`).map((file) => `${folder}/${file}`),
);
const options = {
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox115", "safari16.4"],
};

rmSync("dist", { recursive: true, force: true });
const worker = await build({ ...options, entryPoints: ["site/worker.ts"], write: false });
// Each name has a hash of its content, so that no cache mixes the files of two deployments.
const { metafile } = await build({
  ...options,
  entryPoints: ["site/main.tsx", "site/style.css"],
  entryNames: "[name]-[hash]",
  outdir: "dist",
  metafile: true,
  loader: { ".wasm": "file", ".svg": "file" },
  define: {
    RECORD_FILES: JSON.stringify(records),
    WORKER_SCRIPT: JSON.stringify(worker.outputFiles[0].text),
  },
});
const hashed = (name) =>
  basename(Object.keys(metafile.outputs).find((output) => extname(output) === extname(name)));
const page = readFileSync("site/index.html", "utf8");
writeFileSync("dist/index.html", page.replace(/main\.js|style\.css/g, hashed));
cpSync("site/icon.svg", "dist/icon.svg");
for (const file of records) cpSync(`../../results/${file}`, `dist/results/${file}`);
