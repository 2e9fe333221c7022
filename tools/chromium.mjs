import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Returns the path of the first of `names` that is on PATH, or undefined. */
export function findProgram(...names) {
  const directories = process.env.PATH.split(delimiter);
  return names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
}

/** Launches Chromium with WebGL2 on its software renderer, which gives the same pixels on every machine. */
export function launchChromium(extraArguments = [], options = {}) {
  const executablePath = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");
  if (!executablePath)
    throw new Error("Chromium was not found. Add it to PATH, or set CHROMIUM to its path.");
  return chromium.launch({
    executablePath,
    ...options,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...extraArguments],
  });
}
