// Prints the gzip size of the files that an embed downloads, and fails if any group exceeds its budget.
import { globSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { optionalScripts } from "./optional-scripts.mjs";

const BASE_FILES = ["swish-image.js", "swish-engine.js", "swish.wasm"];
const OPTIONAL_FILES = [
  ...globSync("swish-*.wasm", { cwd: "dist" }),
  ...optionalScripts.map(({ fileName }) => fileName),
].sort();
/** Each budget is `[label, files, maxKilobytes]`. */
const BUDGETS = [
  ["Script needed before the image shows", ["swish-image.js"], 16],
  ["All files of the five base effects", BASE_FILES, 115],
  ["Additional files of the iframe", ["embed.html", "embed.js", "embed.css"], 8],
  ...OPTIONAL_FILES.map((file) => [file, [file], 50]),
];

for (const [label, files, maxKilobytes] of BUDGETS) {
  const kilobytes =
    files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`), { level: 9 }).length, 0) / 1000;
  console.log(`${label}: ${kilobytes.toFixed(1)} kB gzip, budget ${maxKilobytes} kB`);
  if (kilobytes > maxKilobytes) process.exitCode = 1;
}
