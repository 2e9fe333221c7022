// The hosted page's exports contain no private metadata, and look and sound like the originals.
import assert from "node:assert/strict";
import { test } from "node:test";
import { unzipSync } from "fflate";
import sharp from "sharp";
import {
  appendFrameChunk,
  appendWebpChunk,
  createPhonePhoto,
  createTaggedImages,
  encodeBox,
  encodePngChunk,
  encodeRiffChunk,
  encodeUint32,
  insertBytes,
  joinBytes,
  readFixture,
  readMediaTracks,
  SECRET,
} from "../fixtures/metadata/files.mjs";
import {
  createEditorSvgs,
  createEmbeddingSvgs,
  createForeignObjectSvg,
  createLatin1Svg,
  createReferencingSvg,
} from "../fixtures/metadata/svgs.mjs";
import { clickAndDownload, getButton, openSite, waitForThumbnails } from "./fixtures/hosted-page.mjs";
import { useChromium } from "./support/chromium.mjs";

const fixture = useChromium();
const images = await createTaggedImages();

const decodeDataUrls = (text) =>
  [...String(text).matchAll(/data:[\w/+;=-]*;base64,([\w+/=]+)/g)].map(([, base64]) =>
    Buffer.from(base64, "base64"),
  );
const containsSecret = (bytes) => bytes.includes(SECRET) || decodeDataUrls(bytes).some(containsSecret);
const readFixtures = (...names) => Object.fromEntries(names.map((name) => [name, readFixture(name)]));

async function openExportDialog(files) {
  const page = await openSite(fixture, "#v=1&effect=none");
  const inputFiles = Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "" }));
  await page.setInputFiles("#picker", inputFiles);
  await waitForThumbnails(page, Object.keys(files));
  await getButton(page, "Put it on your site").click();
  await page.getByRole("radio", { name: "Element" }).check();
  return page;
}

/** Returns the copies in the zip, after checking that the HTML file embeds the same bytes. */
async function exportFiles(files) {
  for (const [name, bytes] of Object.entries(files))
    assert.ok(containsSecret(bytes), `${name} has no secret`);
  const page = await openExportDialog(files);
  const zip = unzipSync((await clickAndDownload(page, "Download zip")).bytes);
  const names = Object.keys(zip).filter((name) => !/^(swish|index)/.test(name));
  const copies = names.map((name) => Buffer.from(zip[name]));
  for (const name of names) assert.ok((await page.textContent("#code")).includes(`"${name}"`), name);
  const html = String((await clickAndDownload(page, "Download HTML file")).bytes);
  assert.deepEqual(decodeDataUrls(html.split("<script")[0]), copies);
  const leakingNames = names.filter((_, i) => containsSecret(copies[i]));
  return { page, copies, names, leakingNames };
}

/** Returns the width and the pixels that the browser displays, followed by those of every animation frame. */
const renderImage = (page, bytes, name) =>
  page.evaluate(
    async ([base64, type]) => {
      const src = `data:${type};base64,${base64}`;
      const image = Object.assign(new Image(), { src });
      await image.decode();
      // An SVG's embedded images and style sheets load after the SVG itself.
      await new Promise(requestAnimationFrame);
      const readPixels = (source) => {
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(source, 0, 0);
        return [...context.getImageData(0, 0, image.width, image.height).data];
      };
      const values = [image.width, ...readPixels(image)];
      if (!(await ImageDecoder.isTypeSupported(type))) return values;
      const decoder = new ImageDecoder({ type, data: Uint8Array.fromBase64(base64) });
      await decoder.tracks.ready;
      await decoder.completed;
      const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
      for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
        const { image: frame } = await decoder.decode({ frameIndex });
        values.push(repetitionCount, frame.duration, ...readPixels(frame));
        frame.close();
      }
      return values;
    },
    [
      bytes.toString("base64"),
      `image/${name.split(".").at(-1).replace("jpg", "jpeg").replace("svg", "svg+xml")}`,
    ],
  );

async function assertSameImage(page, copy, original, name) {
  const expected = await renderImage(page, original, name);
  assert.ok(new Set(expected).size > 3, `${name} is blank`);
  assert.ok(String(await renderImage(page, copy, name)) === String(expected), `${name} looks different`);
}

async function assertImagesPreserved(files) {
  const { page, copies, leakingNames } = await exportFiles(files);
  assert.deepEqual(leakingNames, []);
  for (const [i, [name, original]] of Object.entries(files).entries())
    await assertSameImage(page, copies[i], original, name);
  return copies;
}

async function exportMask(url, fileName) {
  const page = await openSite(fixture, `#v=1&effect=none&mask=${url}`);
  await getButton(page, "Put it on your site").click();
  await page.getByRole("radio", { name: "Element" }).check();
  const zip = unzipSync((await clickAndDownload(page, "Download zip")).bytes);
  return { page, bytes: Buffer.from(zip[fileName]) };
}

/** In Chromium, the page refuses a slide that is not UTF-8, but accepts such a mask. */
async function exportSvgMask(svg) {
  fixture.site.routes.set("/mask.svg", { body: svg });
  const { page, bytes: copy } = await exportMask("/mask.svg", "swish_mask.svg");
  assert.ok(containsSecret(svg) && !containsSecret(copy));
  return { page, copy };
}

/** Seeks to two frames, and returns the video's size and the pixels that the browser displays. */
const renderVideo = (page, bytes) =>
  page.evaluate(async (base64) => {
    const video = document.createElement("video");
    video.src = URL.createObjectURL(new Blob([Uint8Array.fromBase64(base64)]));
    await new Promise((resolve, reject) => {
      video.requestVideoFrameCallback(resolve);
      video.onerror = () => reject(new Error(video.error.message));
    });
    const getFrameTimestamp = () => {
      const frame = new VideoFrame(video);
      const { timestamp } = frame;
      frame.close();
      return timestamp;
    };
    const frames = [];
    for (const seconds of [0.55, 0.25]) {
      const previousTimestamp = getFrameTimestamp();
      video.currentTime = seconds;
      // The seeked event can precede the new frame.
      while (video.seeking || getFrameTimestamp() === previousTimestamp)
        await new Promise(requestAnimationFrame);
      const context = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext("2d");
      context.drawImage(video, 0, 0);
      frames.push([...context.getImageData(0, 0, video.videoWidth, video.videoHeight).data]);
    }
    return { size: [video.videoWidth, video.videoHeight], frames };
  }, bytes.toString("base64"));

async function assertSameFrames(page, copy, original, name) {
  const [actual, expected] = [await renderVideo(page, copy), await renderVideo(page, original)];
  assert.equal(new Set(expected.frames.map(String)).size, 2, `${name} does not move`);
  assert.ok(JSON.stringify(actual) === JSON.stringify(expected), `${name} looks different`);
  return actual;
}

const readAudioPackets = async (bytes) =>
  (await readMediaTracks(bytes))
    .filter(({ type }) => type === "audio")
    .map(({ packets }) => Buffer.concat(packets.map(({ data }) => data)));

test("images lose their metadata, and keep orientation, color, transparency and animation", async () => {
  await assertImagesPreserved(images);
});

test("an AVIF motion photo loses its video", async () => {
  const video = encodeBox("mpvd", readFixture("phone.mov"));
  await assertImagesPreserved({ "motion.avif": joinBytes(images["rotated.avif"], video) });
});

test("PNG and WebP files lose their private chunks", async () => {
  const riffChunk = encodeRiffChunk("prVt", SECRET);
  await assertImagesPreserved({
    "private.png": insertBytes(images["disc.png"], 33, encodePngChunk("prVt", SECRET)),
    "top-level.webp": appendWebpChunk(images["still.webp"], riffChunk),
    "in-frame.webp": appendFrameChunk(images["loop.webp"], riffChunk),
  });
});

test("a BMP becomes a PNG with the same pixels", async () => {
  const header = [66, 0, 54, 40, 2, 1, 0x180001, 0, 0, 0, 0, 0, 0].map((value) =>
    encodeUint32(value).reverse(),
  );
  const bmp = joinBytes("BM", ...header, [10, 20, 30, 40, 50, 60, 0, 0], SECRET);
  const { copies, names, leakingNames } = await exportFiles({ "old.bmp": bmp });
  assert.deepEqual([names, leakingNames], [["old.png"], []]);
  const pixels = await sharp(copies[0]).removeAlpha().raw().toBuffer();
  // The conversion to Display P3 and back rounds twice.
  for (const [i, expected] of [30, 20, 10, 60, 50, 40].entries())
    assert.ok(Math.abs(pixels[i] - expected) <= 2);
});

test("an SVG loses comments, layer names and editors' data, and looks the same", async () => {
  await assertImagesPreserved(createEditorSvgs());
});

test("every image that an SVG embeds is cleaned, wherever its data URL stands", async () => {
  await assertImagesPreserved(createEmbeddingSvgs(await createPhonePhoto()));
});

test("an SVG keeps the names that its selectors and animations refer to", async () => {
  const [copy] = await assertImagesPreserved({ "references.svg": createReferencingSvg() });
  assert.match(String(copy), /id="first".*begin="first.end"/s);
});

test("an SVG keeps the HTML in a foreignObject", async () => {
  const original = createForeignObjectSvg(images["phone.jpg"]);
  const { page, copies, leakingNames } = await exportFiles({ "labels.svg": original });
  assert.deepEqual(leakingNames, []);
  await assertSameImage(page, copies[0], original, "labels.svg");
});

test("a mask that a share link supplies as a data URL is cleaned", async () => {
  const original = images["phone.jpg"];
  const mask = encodeURIComponent(`data:image/jpeg;base64,${original.toString("base64")}`);
  const copy = await exportMask(mask, "swish_mask.jpeg");
  assert.ok(containsSecret(original) && !containsSecret(copy.bytes));
  await assertSameImage(copy.page, copy.bytes, original, "mask.jpg");
});

test("an SVG in Latin-1 keeps its text", async () => {
  assert.match(String((await exportSvgMask(createLatin1Svg())).copy), />café</);
});

test("videos lose titles, locations and SEI user data, and keep their frames, rotation and audio", async () => {
  const files = readFixtures("phone.mov", "pcm.mov", "fragmented.mp4", "av1.mp4", "live.webm", "screen.mkv");
  const { page, copies, names, leakingNames } = await exportFiles(files);
  assert.deepEqual(leakingNames, []);
  assert.deepEqual(names, ["phone.mp4", "pcm.mp4", "fragmented.mp4", "av1.mp4", "live.webm", "screen.mp4"]);
  for (const [i, [name, original]] of Object.entries(files).entries()) {
    assert.deepEqual(await readAudioPackets(copies[i]), await readAudioPackets(original), name);
    await assertSameFrames(page, copies[i], original, name);
  }
});

test("a transparent WebM stays transparent", async () => {
  const original = readFixture("alpha.webm");
  const { page, copies, leakingNames } = await exportFiles({ "alpha.webm": original });
  const { frames } = await assertSameFrames(page, copies[0], original, "alpha.webm");
  assert.deepEqual([frames[0][3], frames[0].at(-1)], [255, 0], "the alpha of the first and the last pixel");
  assert.deepEqual(leakingNames, []);
});

test("ALAC audio is kept", async () => {
  const files = { "quicktime.mov": readFixture("alac.mov"), "matroska.mkv": readFixture("alac.mkv") };
  const { page, copies, leakingNames } = await exportFiles(files);
  for (const [i, [name, original]] of Object.entries(files).entries()) {
    const expected = await readAudioPackets(original);
    assert.ok(expected[0].length > 500);
    assert.deepEqual(await readAudioPackets(copies[i]), expected, name);
    await assertSameFrames(page, copies[i], original, name);
  }
  assert.deepEqual(leakingNames, []);
});

test("the export stops and names the codec if a video's audio cannot be kept", async () => {
  const video = joinBytes(readFixture("alac.mov").toString("latin1").replaceAll("alac", "QDM2"));
  const page = await openExportDialog({ "old.mov": video });
  await getButton(page, "Download zip").click();
  await page.getByText(/"old.mov" could not be removed, so nothing was saved.*audio codec "QDM2"/).waitFor();
});

test("an image from a URL is cleaned too, and nothing is exported if the worker does not load", async () => {
  fixture.site.routes.set("/holiday.jpg", { body: images["phone.jpg"] });
  fixture.site.routes.set("/swish/site/file-worker.js", { status: 503 });
  const page = await openSite(fixture, "#v=1&src=/holiday.jpg");
  await getButton(page, "Put it on your site").click();
  await getButton(page, "Download HTML file").click();
  await page.getByText(/"holiday.jpg" could not be removed, so nothing was saved.*did not load/).waitFor();
  fixture.site.routes.delete("/swish/site/file-worker.js");
  const [copy] = decodeDataUrls((await clickAndDownload(page, "Download HTML file")).bytes);
  assert.ok(!containsSecret(copy));
  assert.equal((await sharp(copy).metadata()).orientation, 6);
});

test("an image from a share link's data URL is not included in links or code", async () => {
  const url = `data:image/jpeg;base64,${images["phone.jpg"].toString("base64")}`;
  const page = await openSite(fixture, `#v=1&src=${encodeURIComponent(url)}`);
  await getButton(page, "Put it on your site").click();
  for (const name of ["Iframe", "Element", "React"]) {
    await page.getByRole("radio", { name }).check();
    assert.doesNotMatch(await page.textContent("#export-dialog"), /base64/);
  }
});
