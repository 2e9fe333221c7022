// Starts Swish through each of its integrations. Each resolves to a `{ call, set }` controller when the image is ready.
import { createElement, createLoopingVideo, IMAGE_URLS, loadImage, startFrameLoop } from "./shared.js";

const HEADLINE = "Melt the headline";
const toKebabCase = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

async function createController(target) {
  await target.ready;
  return {
    call: (method, ...values) => target[method](...values),
    set: (name, value) => Reflect.set(target, name, value),
    get: async (name) => target[name],
  };
}

function createSwishImage({ options, slideCount = 1, hasHeadline, videoHeight }, imageUrls = IMAGE_URLS) {
  const element = createElement("swish-image");
  for (const [name, value] of Object.entries(options)) element.setAttribute(toKebabCase(name), value);
  element.append(
    ...(videoHeight
      ? [createLoopingVideo(videoHeight)]
      : imageUrls.slice(0, slideCount).map((src) => createElement("img", { src }))),
  );
  if (hasHeadline) element.appendChild(createElement("h2", { textContent: HEADLINE })).dataset.swish = "";
  return element;
}

const INTEGRATIONS = {
  async element(box, setup) {
    const element = box.appendChild(createSwishImage(setup, setup.imageUrls));
    await import(`${setup.basePath}swish-image.js`);
    return createController(element);
  },

  /** Creates `setup.cardCount` elements in a grid that fills the box. */
  async gallery(box, setup) {
    const columnCount = Math.ceil(Math.sqrt(setup.cardCount));
    const rowCount = Math.ceil(setup.cardCount / columnCount);
    box.style.cssText += `;display:grid;grid-template:repeat(${rowCount},minmax(0,1fr))/repeat(${columnCount},minmax(0,1fr))`;
    const imageUrls = (setup.imageUrls ?? IMAGE_URLS).map((src) =>
      setup.cardCount > 12 ? src.replace(".webp", "-small.webp") : src,
    );
    await import(`${setup.basePath}swish-image.js`);
    const cards = Array.from({ length: setup.cardCount }, (_, i) =>
      createSwishImage(setup, [imageUrls[i % imageUrls.length]]),
    );
    box.append(...cards);
    return (await Promise.all(cards.map(createController)))[0];
  },

  async "swish()"(box, { basePath, options }) {
    const [{ swish }, image] = await Promise.all([import(`${basePath}swish-image.js`), loadImage()]);
    const [handle] = swish(box.appendChild(image), options);
    handle.addEventListener("swish-error", ({ detail }) => errorMessages.add(detail.message));
    return createController(handle);
  },

  async React(box, { basePath, options, slideCount = 1, hasHeadline }) {
    const [{ createElement: h, createRoot }, { SwishImage }] = await Promise.all([
      import("react"),
      import(`${basePath}npm/react.js`),
    ]);
    const children = IMAGE_URLS.slice(0, slideCount).map((src) => h("img", { src }));
    if (hasHeadline) children.push(h("h2", { "data-swish": "" }, HEADLINE));
    const root = createRoot(box);
    const render = (props) => root.render(h(SwishImage, { ...options, ...props }, ...children));
    const element = await new Promise((ref) => render({ ref }));
    return { ...(await createController(element)), set: (name, value) => render({ [name]: value }) };
  },

  /** The frame is cross-origin, as it is in production. */
  async iframe(box, { basePath, options, slideCount = 1, hasHeadline, otherOrigin }) {
    const query = new URLSearchParams([
      ...IMAGE_URLS.slice(0, slideCount).map((src) => ["src", src]),
      ...Object.entries(options).map(([name, value]) => [toKebabCase(name), value]),
      ...(hasHeadline ? [["headline", HEADLINE]] : []),
    ]);
    const frame = box.appendChild(
      createElement("iframe", { src: `${otherOrigin}${basePath}embed.html?${query}` }),
    );
    await new Promise((resolve) =>
      addEventListener("message", ({ data }) => {
        if (data.event === "swish-error") errorMessages.add(data.detail.message);
        if (data.event) resolve();
      }),
    );
    const sendMessage = (message) => frame.contentWindow.postMessage({ swish: 1, ...message }, "*");
    return {
      call: (call, ...args) => sendMessage({ call, args }),
      set: (set, value) => sendMessage({ set, value }),
    };
  },
};

/** Page scripts for the features that the mouse alone does not drive. */
const SCRIPTS = {
  navigate(swish) {
    swish.call("next");
    setInterval(() => swish.call("next"), 1000);
  },
  scrub: (swish) => startFrameLoop((time) => swish.set("progress", 0.5 + 0.45 * Math.sin(time / 400))),
};

export async function startSwish(box, setup) {
  addEventListener("swish-error", ({ detail }) => errorMessages.add(detail.message), true);
  // Disables adaptive resolution, which would lower the measured cost after slow frames.
  const options = { quality: "full", ...setup.options };
  window.swish = await INTEGRATIONS[setup.integration ?? "element"](box, { ...setup, options });
  SCRIPTS[setup.script]?.(window.swish);
}
