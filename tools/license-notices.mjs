// Generates each script's license banner, and the full notices from the license files of the code that is shipped.
import { globSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import swishPackage from "../package.json" with { type: "json" };

/** The wasm build copies the license of each compiled component here, as DISPLAY_NAME.txt. */
const COMPILED_LICENSE_DIRECTORY = "build/web/licenses";
const LICENSE_FILE_NAME = /^(licen[cs]e|copying)\b/i;
/** Apache 2.0 requires a package's NOTICE file to be distributed with its license. */
const NOTICE_FILE_NAME = /^notice\b/i;
/** The greedy prefix selects the innermost package of a nested installation. */
const PACKAGE_DIRECTORY = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const SWISH_TITLE = `Swish ${swishPackage.version}`;
const SEPARATOR = "=".repeat(80);

const readText = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n").trimEnd();
const formatSection = (title, text) => `${SEPARATOR}\n${title}\n${SEPARATOR}\n\n${text}\n`;

/** Returns a legal comment, which bundlers preserve. `noticesPath` is relative to dist/. */
export const formatBanner = (noticesPath) =>
  `/*! ${SWISH_TITLE} | ${swishPackage.license} License | Full notices, including third-party code: ${noticesPath} */`;

/** Returns an esbuild plugin that adds the directory of every npm package with code in the output to `directories`. */
export const createPackageCollector = (directories) => ({
  name: "package-collector",
  setup({ initialOptions, onEnd }) {
    initialOptions.metafile = true;
    onEnd(({ metafile }) => {
      const inputs = Object.values(metafile?.outputs ?? {}).flatMap(({ inputs }) => Object.entries(inputs));
      for (const [path, { bytesInOutput }] of inputs) {
        const directory = PACKAGE_DIRECTORY.exec(path)?.[0];
        if (directory && bytesInOutput > 0) directories.add(resolve(directory));
      }
    });
  },
});

/** Expands the forms of package.json's `repository` field to a URL. */
function getRepositoryUrl(repository) {
  const url = repository.url ?? repository;
  return url.replace(/^git\+/, "").replace(/^(github:)?(?=[\w.-]+\/[\w.-]+$)/, "https://github.com/");
}

/** Formats a package's license files and the location of its source code, which MPL 2.0 section 3.2 requires. */
function formatPackageSection(directory) {
  const { name, version, repository } = JSON.parse(readText(join(directory, "package.json")));
  const fileNames = readdirSync(directory).sort();
  const licenseNames = fileNames.filter((fileName) => LICENSE_FILE_NAME.test(fileName));
  if (licenseNames.length === 0)
    throw new Error(`The bundled package ${name}@${version} has no license file in ${directory}.`);
  const noticeNames = fileNames.filter((fileName) => NOTICE_FILE_NAME.test(fileName));
  const sourceOffer = [
    "Bundled without changes to its source code, which is available under the license below from:",
    `  the npm package ${name}@${version}`,
    ...(repository ? [`  ${getRepositoryUrl(repository)}`] : []),
  ].join("\n");
  const texts = [...licenseNames, ...noticeNames].map((fileName) => readText(join(directory, fileName)));
  return formatSection(`${name} ${version}`, [sourceOffer, ...texts].join("\n\n"));
}

/** Returns the notices of Swish, of the components compiled to wasm, and of the npm packages in `packageDirectories`. */
export function formatNotices(packageDirectories, compiledLicenseDirectory = COMPILED_LICENSE_DIRECTORY) {
  const compiledPaths = globSync("*.txt", { cwd: compiledLicenseDirectory }).sort();
  if (compiledPaths.length === 0)
    throw new Error(`${compiledLicenseDirectory} has no license files. Run ./dev build to create them.`);
  return [
    `License notices of ${SWISH_TITLE} and of the third-party code that is distributed with it.\n`,
    formatSection(SWISH_TITLE, readText("LICENSE")),
    ...compiledPaths.map((path) =>
      formatSection(basename(path, ".txt"), readText(join(compiledLicenseDirectory, path))),
    ),
    ...[...packageDirectories].sort().map(formatPackageSection),
  ].join("\n");
}
