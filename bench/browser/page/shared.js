export const IMAGE_URLS = ["harbour", "garden", "pond", "peaks"].map((name) => `/assets/${name}.webp`);

export const createElement = (tagName, properties) =>
  Object.assign(document.createElement(tagName), properties);

export async function loadScripts(...paths) {
  const loadScript = (path) =>
    new Promise((onload, onerror) =>
      document.head.append(
        createElement("script", { src: `/node_modules/${path}`, async: false, onload, onerror }),
      ),
    );
  await Promise.all(paths.map(loadScript));
}

export async function loadImage(src = IMAGE_URLS[0]) {
  const image = createElement("img", { src });
  await image.decode();
  return image;
}

export function startFrameLoop(draw) {
  requestAnimationFrame(function onFrame(time) {
    draw(time);
    requestAnimationFrame(onFrame);
  });
}

export const createLoopingVideo = (height) =>
  createElement("video", { src: `/prepared/${height}.webm`, muted: true, loop: true, autoplay: true });
