// Actions that could block the main thread. Each workload prepares the page, and returns its action.
import { createElement, IMAGE_URLS } from "./shared.js";

const CARD_URLS = Array.from({ length: 1000 }, (_, i) =>
  IMAGE_URLS[i % IMAGE_URLS.length].replace(".webp", "-small.webp"),
);
const COLUMN_COUNT = 32;
const OPTIONS = { effect: "stir", quality: "full" };

const waitForPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
async function waitUntil(condition) {
  while (!condition()) await waitForPaint();
}
const waitUntilReady = (targets) => Promise.all([...targets].map(({ ready }) => ready));
const wrapInElement = (html) => `<swish-image effect="stir" quality="full">${html}</swish-image>`;

/** Makes `box` a grid, and returns the HTML of its images, each passed through `wrapImage`. */
function createGrid(box, wrapImage = (html) => html) {
  const tracks = `repeat(${COLUMN_COUNT},minmax(0,1fr))`;
  box.style.cssText += `;display:grid;grid-template:${tracks}/${tracks}`;
  return CARD_URLS.map((url) => wrapImage(`<img src="${url}">`)).join("");
}

async function displayHtml(box, html) {
  box.innerHTML = html;
  await Promise.allSettled([...box.querySelectorAll("img")].map((image) => image.decode()));
  await waitForPaint();
}

/** Resolves to the elements of `html`, once they are ready. */
async function startElements(box, html, importSwish) {
  await importSwish();
  box.innerHTML = html;
  await waitUntilReady(box.children);
  return [...box.children];
}

/** Opens the hosted page in an iframe, which shares the main thread. Resolves to its document. */
async function openHostedPage(box, basePath) {
  const frame = box.appendChild(createElement("iframe", { src: `${basePath}index.html` }));
  await new Promise((resolve) => frame.addEventListener("load", resolve));
  await waitUntilReady(frame.contentDocument.querySelectorAll("#image"));
  return frame.contentDocument;
}

async function importFile(hostedPage, blob) {
  // The hosted page rejects the bytes of a file from another realm.
  const { DataTransfer, DragEvent, File } = hostedPage.defaultView;
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([blob], "photo", { type: blob.type }));
  hostedPage.body.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
  await waitUntil(() => hostedPage.querySelector('#strip [title="photo"]'));
  await waitUntilReady(hostedPage.querySelectorAll("#image"));
}

/** Returns a PNG file of about 20 MB. */
function createNoiseFile() {
  const pixels = new ImageData(2600, 2000);
  for (let i = 0; i < pixels.data.length; i += 65_536)
    crypto.getRandomValues(pixels.data.subarray(i, i + 65_536));
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas.convertToBlob();
}

const WORKLOADS = {
  async appendElements(box, importSwish) {
    const html = createGrid(box, wrapInElement);
    return () => startElements(box, html, importSwish);
  },

  async upgradeElements(box, importSwish) {
    await displayHtml(box, createGrid(box, wrapInElement));
    return () => importSwish().then(() => waitUntilReady(box.children));
  },

  async renderComponents(box, _importSwish, { basePath }) {
    const [{ createElement: h, createRoot }, { SwishImage }] = await Promise.all([
      import("react"),
      import(`${basePath}npm/react.js`),
    ]);
    createGrid(box);
    const cards = CARD_URLS.map((src) => h(SwishImage, OPTIONS, h("img", { src })));
    return async () => {
      createRoot(box).render(h(() => cards));
      await waitUntil(() => box.children.length);
      await waitUntilReady(box.children);
    };
  },

  async attachHandles(box, importSwish) {
    await displayHtml(box, createGrid(box));
    return () => importSwish().then(({ swish }) => waitUntilReady(swish("img", OPTIONS)));
  },

  async removeElements(box, importSwish) {
    await startElements(box, createGrid(box, wrapInElement), importSwish);
    return () => box.replaceChildren();
  },

  async destroyHandles(box, importSwish) {
    await displayHtml(box, createGrid(box));
    const handles = (await importSwish()).swish("img", OPTIONS);
    await waitUntilReady(handles);
    return () => {
      for (const handle of handles) handle.destroy();
    };
  },

  async resizeElements(box, importSwish) {
    await startElements(box, createGrid(box, wrapInElement), importSwish);
    return () => box.style.setProperty("width", "80%");
  },

  async setOptions(box, importSwish) {
    const elements = await startElements(box, createGrid(box, wrapInElement), importSwish);
    return () => {
      for (const element of elements) element.effect = "water";
    };
  },

  async takeSnapshot(box, importSwish, { imageUrl = IMAGE_URLS[0] }) {
    const [element] = await startElements(box, wrapInElement(`<img src="${imageUrl}">`), importSwish);
    return () => element.snapshot({ width: Math.sqrt((16e6 * box.clientWidth) / box.clientHeight) });
  },

  async loadLargePhoto(box, importSwish) {
    return () => startElements(box, wrapInElement('<img src="/prepared/50-megapixels.jpg">'), importSwish);
  },

  async drawText(box, importSwish) {
    const sentence = "The quick <b>brown fox</b> jumps over <u>the lazy dog</u>. ";
    const paragraph = createElement("p", { innerHTML: sentence.repeat(40) });
    paragraph.dataset.swish = "";
    paragraph.style.cssText = "font-size:40px;color:#fff;text-shadow:0 2px 8px #000";
    await displayHtml(box, wrapInElement(`<img src="${IMAGE_URLS[0]}">${paragraph.outerHTML}`));
    return () => importSwish().then(() => waitUntilReady(box.children));
  },

  async importPhoto(box, _importSwish, { basePath }) {
    const hostedPage = await openHostedPage(box, basePath);
    const photo = await (await fetch("/prepared/50-megapixels.jpg")).blob();
    return () => importFile(hostedPage, photo);
  },

  async exportWork(box, _importSwish, { basePath, extension }) {
    const hostedPage = await openHostedPage(box, basePath);
    await importFile(hostedPage, await createNoiseFile());
    hostedPage.getElementById("open-export").click();
    return () => hostedPage.getElementById(`download-${extension}`).onclick();
  },
};

/**
 * Defines `runWorkload`. With `blocksWorker`, the engine runs on the main thread. With `omitsSwish` the element stays
 * undefined, which gives the cost of the page's own images.
 */
export async function prepareWorkload(box, setup) {
  const { workload, basePath, blocksWorker, omitsSwish } = setup;
  addEventListener("swish-error", ({ detail }) => errorMessages.add(detail.message), true);
  if (blocksWorker) window.Worker = undefined;
  const importSwish = async () => omitsSwish || import(`${basePath}swish-image.js`);
  const runAction = await WORKLOADS[workload](box, importSwish, setup);
  window.runWorkload = async () => {
    await runAction();
  };
}
