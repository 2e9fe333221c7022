// Lists the scripts that only some pages download.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const DIRECTORY = "web/element/bootstrap";
const importers = readFileSync(`${DIRECTORY}/optional-scripts.ts`, "utf8").matchAll(
  /(\w+): \(\) => import\("(.+)"\)/g,
);

export const optionalScripts = [...importers].map(([, name, specifier]) => ({
  fileName: `swish-${name}.js`,
  specifier,
  entryPath: join(DIRECTORY, specifier),
}));
