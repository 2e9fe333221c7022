// The peaks above a lake with a boat on it, and the mask of the lake's water.

import {
  clamp,
  createLayer,
  drawOverlay,
  drawWithState,
  fillPolygon,
  fillRect,
  fractalNoise,
  mix,
  noise,
  parseHex,
  random,
  readPixels,
  renderPixels,
  sampleBilinear,
  setSeed,
  smoothstep,
} from "./graphics.js";
import { drawBoat } from "./harbour-boats.js";
import { drawPine, paint as paintPeaks } from "./peaks.js";

const WIDTH = 1600;
const HEIGHT = 1000;
const SHORE = 630;
const BOAT = [1130, 835, 270, -1, "#e0402c", "dinghy"];
const DEEP = parseHex("#14304c");

/** How far the wooded banks rise: high at both sides, and low where the valley opens. */
const getBankHeight = (x) =>
  6 + 70 * smoothstep(520, -100, x) + 96 * smoothstep(1050, 1700, x) + 7 * fractalNoise(x / 120, 3);

function renderLand() {
  const ctx = createLayer(WIDTH, SHORE);
  ctx.drawImage(paintPeaks(), 0, 320, 1400, (SHORE * 1400) / WIDTH, 0, 0, WIDTH, SHORE);
  setSeed(8);
  for (const [depth, color] of [
    [0.55, "#6c6c94"],
    [1, "#27384f"],
  ]) {
    const crestAt = (x) => SHORE - getBankHeight(x) * (2.1 - depth * 1.3);
    const crest = Array.from({ length: 201 }, (_, i) => [i * 8, crestAt(i * 8)]).flat();
    fillPolygon(ctx, color, [...crest, WIDTH, SHORE, 0, SHORE]);
    const trees = Array.from({ length: 900 }, () => [random(0, WIDTH), random()]).sort((a, b) => a[1] - b[1]);
    for (const [x, down] of trees) {
      const height = (16 + getBankHeight(x) * 0.5) * depth * random(0.6, 1.25);
      drawPine(
        ctx,
        x,
        crestAt(x) + down * (SHORE - crestAt(x)),
        height,
        parseHex(color),
        parseHex("#d8a078"),
      );
    }
    drawOverlay(ctx, "source-over", (x, y) => [
      244,
      204,
      190,
      (170 - 110 * depth) * smoothstep(SHORE - 70, SHORE + 10, y + 30 * noise(x / 200, y / 40)),
    ]);
  }
  return ctx.canvas;
}

function renderWater(mirror) {
  const reflected = readPixels(mirror);
  return renderPixels(WIDTH, HEIGHT - SHORE, (x, row) => {
    const near = row / (HEIGHT - SHORE);
    const range = 1 / (row + 60);
    const [u, v] = [(x - WIDTH / 2) * range * 1.6, Math.log(range) * 34];
    const wave = noise(u, v) + 0.5 * noise(u * 2.6, v * 2.4);
    const color = sampleBilinear(
      reflected,
      WIDTH,
      x + wave * near * 5,
      Math.max(SHORE + row + wave * (1 + near * 9), SHORE),
    );
    return mix(color, DEEP, clamp(0.14 + near * 0.42 + wave * 0.06));
  });
}

export function paint() {
  const [ctx, mirror, mask] = [0, 1, 2].map(() => createLayer(WIDTH, HEIGHT));
  const shore = renderLand();
  drawWithState(mirror, {}, () => {
    mirror.setTransform(1, 0, 0, -1, 0, 2 * SHORE);
    mirror.drawImage(shore, 0, 0);
  });
  drawBoat(mirror, BOAT, -1);
  ctx.drawImage(shore, 0, 0);
  ctx.drawImage(renderWater(mirror), 0, SHORE);
  drawBoat(ctx, BOAT, 1);

  fillRect(mask, "#000", 0, 0, WIDTH, HEIGHT);
  fillRect(mask, "#fff", 0, SHORE + 2, WIDTH, HEIGHT);
  // The shadow widens the boat a little, so that no ripple samples its colors.
  drawWithState(mask, { filter: "brightness(0) drop-shadow(0 0 3px #000) drop-shadow(0 0 2px #000)" }, () =>
    drawBoat(mask, BOAT, 1),
  );
  return { lake: ctx.canvas, "lake-mask": mask.canvas };
}
