// Repaints the demo images: node assets/painter/paint.mjs [name...]
import { writeFileSync } from "node:fs";
import { launchChromium } from "../../tools/chromium.mjs";

const IMAGE_NAMES = ["harbour", "pond", "garden", "peaks", "sketch", "lake", "vases", "ticket"];

// Runs inside the page, so it cannot access anything else in this file.
async function paintInPage(name) {
  const { paint } = await import(`./${name}.js`);
  const { encodeWebp, downscale } = await import("./graphics.js");
  // `paint` returns one canvas, or several by name. The canvas that has the module's name also gets a thumbnail.
  const painted = paint();
  const images = painted instanceof HTMLCanvasElement ? { [name]: painted } : painted;
  const files = Object.entries(images).map(([file, canvas]) => [file, encodeWebp(canvas, 450_000)]);
  if (images[name]) files.push([`${name}-small`, encodeWebp(downscale(images[name], 480), 50_000)]);
  return Object.fromEntries(files);
}

const names = process.argv.length > 2 ? process.argv.slice(2) : IMAGE_NAMES;
const unknown = names.find((name) => !IMAGE_NAMES.includes(name));
if (unknown) throw new Error(`No image named "${unknown}". Choose from ${IMAGE_NAMES.join(", ")}.`);

const browser = await launchChromium(["--disable-gpu", "--allow-file-access-from-files"]);
try {
  const page = await browser.newPage();
  // Any document in this directory works: it is only the base for relative imports.
  await page.goto(import.meta.resolve("./graphics.js"));
  for (const name of names) {
    const files = await page.evaluate(paintInPage, name);
    for (const [file, { base64, quality }] of Object.entries(files)) {
      const bytes = Buffer.from(base64, "base64");
      writeFileSync(new URL(`../${file}.webp`, import.meta.url), bytes);
      console.log(`${file}.webp: ${Math.round(bytes.length / 1000)} kB at quality ${quality}`);
    }
  }
} finally {
  await browser.close();
}
