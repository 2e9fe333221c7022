// Measures the gzip size of the files that a page downloads.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { BUILDS } from "./fixture.mjs";
import { PREPARED_DIRECTORY } from "./prepare.mjs";
import { createTablePrinter, formatNumber } from "./report.mjs";

export function benchmarkDownload(_fixture, isSelected) {
  if (!isSelected("download")) return;
  const printRow = createTablePrinter("Download, kB gzip", ["Subject", "Before the image shows", "All"]);
  const formatGzipSize = (directory, fileNames) =>
    formatNumber(
      fileNames.reduce(
        (sum, name) => sum + gzipSync(readFileSync(`${directory}/${name}`), { level: 9 }).length,
        0,
      ) / 1000,
      1,
    );
  const peerSize = formatGzipSize(PREPARED_DIRECTORY, ["hover-effect.js"]);
  printRow(["hover-effect, with three and GSAP", peerSize, peerSize]);
  const fileNames = ["swish-image.js", "swish-engine.js", "swish.wasm"];
  for (const { name, directory } of BUILDS)
    printRow([name, formatGzipSize(directory, fileNames.slice(0, 1)), formatGzipSize(directory, fileNames)]);
}
