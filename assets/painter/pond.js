// A koi pond from above: bed, fish, water, then whatever floats on it.

import {
  applyBloom,
  clamp,
  createLayer,
  distance,
  drawGlow,
  drawOverlay,
  drawWithState,
  fillEllipse,
  fillRect,
  fractalNoise,
  gaussian,
  mix,
  noise,
  parseHex,
  parsePalette,
  pickRandom,
  random,
  randomBoolean,
  readPixels,
  renderPixels,
  sampleBilinear,
  sampleRamp,
  scaleColor,
  setSeed,
  smoothstep,
  TAU,
} from "./graphics.js";
import { drawKoi, GOLD, INK, PEARL, VERMILION } from "./pond-koi.js";
import { drawBead, drawHeightField, drawPetal, drawRosette, drawStamens } from "./relief.js";

const WIDTH = 2400;
const HEIGHT = 1500;
const STONES = parsePalette("#b9ad90 #8a9488 #5f7274 #d9d0b6 #a9805a #77806a #48585e #c4a072 #98a4a0");
const SHALLOW_TO_DEEP = parsePalette("#fff4d4 #b0ecd0 #58ccc8 #2ca0bc");
const PAD_GREENS = ["#1a4c2c #4c8838 #bcd86c", "#103e34 #34784a #9ccb7c", "#2c5a28 #759c3a #dce47c"].map(
  parsePalette,
);
const RINGS = [
  [1640, 560, 190],
  [420, 900, 170],
  [1330, 1010, 130],
];
// Nose x and y, direction of the tail, size, ground color, patch color, has ink spots
const KOI = [
  [660, 480, 1.9, 350, GOLD, PEARL, 0],
  [2070, 900, -1.3, 360, PEARL, VERMILION, 1],
  [1400, 170, -0.1, 340, VERMILION, GOLD, 0],
  [1560, 1190, 2.6, 360, INK, VERMILION, 0],
  [1120, 1120, 2.9, 480, VERMILION, PEARL, 0],
  [1560, 960, -0.65, 520, GOLD, GOLD, 0],
  [1130, 720, 2.5, 560, PEARL, VERMILION, 1],
  [1560, 520, 3.65, 640, PEARL, VERMILION, 0],
];
const PADS = [
  [60, 330, 150],
  [420, 60, 130],
  [170, 90, 175],
  [360, 290, 135],
  [600, 170, 85],
  [130, 560, 90],
  [740, 50, 60],
  [2330, 1080, 130],
  [1930, 1440, 140],
  [2290, 1390, 190],
  [2090, 1210, 150],
  [1720, 1370, 80],
  [2370, 850, 70],
  [2260, 130, 165],
  [2010, 70, 105],
  [2090, 310, 100],
  [2360, 380, 85],
  [1850, 180, 52],
  [120, 1370, 170],
  [380, 1440, 115],
  [60, 1110, 90],
  [310, 1200, 80],
  [560, 1370, 48],
];

const getDepth = (x, y) =>
  clamp(gaussian((x - 1230) / 1050, (y - 720) / 680) + 0.2 * noise(x / 500, y / 500) + 0.08);

function getSwellHeight(x, y) {
  let height =
    11 * noise(x / 122 + 0.5 * noise(x / 210, y / 210 + 9), y / 108) + 1.3 * noise(x / 52 + 40, y / 52);
  for (const ring of RINGS) {
    const out = distance(x - ring[0], y - ring[1]);
    if (out < ring[2] * 2) height += 0.3 * Math.sin(out / 5.5) * gaussian((out / ring[2] - 0.7) * 2.6);
  }
  return height;
}

function drawPebble(ctx, x, y, radius) {
  const [stone, grain, squash] = [pickRandom(STONES), random(0, 200), random(0.62, 0.9)];
  const banded = randomBoolean(0.14);
  const edge = radius * 1.2;
  drawHeightField(
    ctx,
    { x, y, angle: random(0, TAU), lift: radius * 0.3, shadow: "#02100ecc", gloss: 0.06 },
    [-edge, -edge * squash, edge, edge * squash],
    (dx, dy) => {
      const out =
        distance(dx, dy / squash) / radius + 0.13 * noise((dx / radius) * 0.7 + grain, (dy / radius) * 0.7);
      if (out > 1.03) return;
      const color = scaleColor(stone, 1 + 0.12 * fractalNoise(dx / 12 + grain, dy / 12, 3, 0.7));
      return {
        color: banded
          ? mix(color, PEARL, 0.5 * gaussian((dx + dy * 0.5 + 6 * noise(grain, dy / 20)) / 2.5))
          : color,
        height: radius * 0.5 * Math.sqrt(Math.max(0, 1.05 - out * out)),
        cover: (1 - out) * radius,
      };
    },
  );
}

function drawBed(ctx) {
  fillRect(ctx, "#38402f", 0, 0, WIDTH, HEIGHT);
  for (let i = 0; i < 26000; i++) {
    fillEllipse(
      ctx,
      scaleColor(pickRandom(STONES), random(0.4, 0.8)),
      random(0, WIDTH),
      random(0, HEIGHT),
      random(4, 10),
      random(3, 7),
      random(0, TAU),
    );
  }
  const placed = [];
  for (let i = 0; i < 16000; i++) {
    const [x, y, radius] = [
      random(0, WIDTH),
      random(0, HEIGHT),
      13 + 58 * Math.exp(-i / 900) * random(0.4, 1),
    ];
    if (placed.every((other) => distance(other[0] - x, other[1] - y) > (other[2] + radius) * 0.8))
      placed.push([x, y, radius]);
  }
  for (const stone of placed.reverse()) drawPebble(ctx, ...stone);
  drawOverlay(ctx, "multiply", (x, y) => sampleRamp(SHALLOW_TO_DEEP, getDepth(x, y)));
  drawOverlay(ctx, "source-over", (x, y) => [6, 104, 128, 14 + getDepth(x, y) * 105]);
}

/** Refracts a grid of light rays through the surface, and accumulates where they hit the bed. */
function renderCaustics() {
  const landed = new Float32Array(WIDTH * HEIGHT);
  for (let y = -60; y < HEIGHT + 60; y += 1.5) {
    for (let x = -60; x < WIDTH + 60; x += 1.5) {
      const here = getSwellHeight(x, y);
      const column = Math.round(x + (getSwellHeight(x + 1, y) - here) * 215 + random(-1, 1));
      const row = Math.round(y + (getSwellHeight(x, y + 1) - here) * 215 + random(-1, 1));
      if (column >= 0 && column < WIDTH && row >= 0 && row < HEIGHT) landed[row * WIDTH + column] += 1;
    }
  }
  const soft = createLayer(WIDTH, HEIGHT);
  soft.filter = "blur(1.8px)";
  soft.drawImage(
    renderPixels(WIDTH, HEIGHT, (x, y) => scaleColor([50, 50, 50], landed[y * WIDTH + x])),
    0,
    0,
  );
  return readPixels(soft);
}

function drawPad(ctx, [x, y, radius]) {
  const [greens, grain, edge] = [pickRandom(PAD_GREENS), random(0, 200), radius * 1.08];
  const bronze = parseHex("#9a5a38");
  drawHeightField(
    ctx,
    { x, y, angle: random(0, TAU), gloss: 0.15, lift: 14, shadow: "#01181cb0" },
    [-edge, -edge, edge, edge],
    (dx, dy) => {
      const [out, rotation] = [distance(dx, dy), Math.atan2(dy, dx)];
      const wobble = noise(Math.cos(rotation) * 2.5 + grain, Math.sin(rotation) * 2.5);
      const t = out / (radius * (1 + wobble * 0.03));
      if (t > 1.03) return;
      const phase = (rotation / TAU) * 17 + 0.1 * noise(dx / 35 + grain, dy / 35);
      const between = Math.abs(phase - Math.round(phase));
      const vein = gaussian(((between - smoothstep(0.5, 1.15, t) * 0.33) * out * 0.37) / 1.3);
      const netting = gaussian(noise(dx / 11 + grain, dy / 11) * 6);
      const color = sampleRamp(
        greens,
        0.45 +
          0.38 * fractalNoise(dx / 90 + grain, dy / 90, 3) +
          vein * 0.28 * (1.2 - t) +
          gaussian(t * 5) * 0.3 +
          netting * 0.05,
      );
      return {
        color: mix(color, bronze, smoothstep(0.93 + wobble * 0.06, 1.02, t) * 0.7),
        height:
          smoothstep(0.8, 1.1, t) * radius * (0.05 + wobble * 0.09) +
          Math.sin(between * Math.PI) ** 2 * t * radius * 0.014 -
          gaussian(t * 1.8) * radius * 0.12 +
          wobble * t * t * radius * 0.06,
        cover: Math.min((1 - t) * radius, (Math.abs(rotation) - 0.05 - 0.1 * t ** 4) * out + 0.5),
      };
    },
  );
  for (let i = 0; i < radius / 28; i++) {
    drawBead(ctx, {
      x: x - random(-0.5, 0.5) * radius,
      y: y + random(-0.5, 0.5) * radius,
      radius: random(3.5, 9),
      color: sampleRamp(greens, 0.62),
      gloss: 0.9,
      shadow: "#04200c80",
    });
  }
}

function renderFloatingLayer() {
  const ctx = createLayer(WIDTH, HEIGHT);
  for (const [x, y, radius] of PADS) {
    for (let i = 0; i < 46; i++) {
      const [angle, out] = [noise(x, i / 30) * 6, radius + random(0, 8) ** 2];
      fillEllipse(
        ctx,
        sampleRamp(pickRandom(PAD_GREENS), random(0.5, 1)),
        x + Math.cos(angle) * out,
        y + Math.sin(angle) * out,
        random(3, 6),
        random(2.5, 4),
        random(0, TAU),
      );
    }
  }
  for (const spot of PADS) drawPad(ctx, spot);
  const pink = parsePalette("#c01c62 #f268a0 #ffb4cc #fff2f2");
  const white = parsePalette("#d8a83c #f6e4c0 #fff8f0 #ffffff");
  for (const [x, y, radius, colors] of [
    [300, 210, 160, pink],
    [2170, 1270, 170, pink],
    [2160, 200, 120, white],
    [230, 1310, 125, white],
    [1880, 1350, 78, pink],
  ]) {
    drawGlow(ctx, [2, 24, 22], x + 22, y + 28, radius * 1.6, 2, "source-atop");
    const heart = drawRosette(ctx, {
      x,
      y,
      radius,
      colors,
      rings: 4,
      count: 13,
      slender: 0.2,
      innermost: 0.48,
      point: 0.85,
      tilt: 0.07,
      exposure: 1.05,
      shadow: "#48123466",
    });
    drawStamens(ctx, heart, radius * 0.25, parseHex("#f29a14"), parseHex("#ffdc48"));
    drawBead(ctx, { ...heart, radius: radius * 0.07, color: GOLD, gloss: 0.1 });
  }
  for (let i = 0; i < 26; i++) {
    const [x, y] = [random(0, WIDTH), random(0, HEIGHT)];
    // Fallen petals drift to the margins, clear of the fish.
    if (getDepth(x, y) > 0.5) continue;
    drawPetal(ctx, {
      x,
      y,
      angle: random(0, TAU),
      length: random(30, 46),
      breadth: 11,
      colors: pink,
      tone: 0.3,
      lift: 2,
    });
  }
  return ctx.canvas;
}

/** The scene as the surface shows it: bent by ripples, and dappled so that the fish lie under water. */
function applyRefraction(below, sunlight) {
  return renderPixels(WIDTH, HEIGHT, (x, y) => {
    let [shiftX, shiftY, glint] = [4 * noise(x / 60, y / 60), 4 * noise(x / 60 + 30, y / 60), 0];
    for (const ring of RINGS) {
      const [dx, dy] = [x - ring[0], y - ring[1]];
      const out = distance(dx, dy) + 1;
      if (out > ring[2] * 1.6) continue;
      const slope = (Math.sin(out ** 0.8 / 1.9) * gaussian((out / ring[2] - 0.6) * 2.4)) / out;
      shiftX += dx * slope * 4;
      shiftY += dy * slope * 4;
      glint += (dx + dy) * slope * 0.7;
    }

    const gain = 0.93 + sunlight[(y * WIDTH + x) * 4] / 650 + glint * 0.2;
    return mix(
      scaleColor(sampleBilinear(below, WIDTH, x + shiftX, y + shiftY), gain),
      [214, 246, 250],
      smoothstep(0.4, 1.1, glint) * 0.42,
    );
  });
}

export function paint() {
  setSeed(8);
  const ctx = createLayer(WIDTH, HEIGHT);
  const fish = createLayer(WIDTH, HEIGHT);
  const shadows = createLayer(WIDTH, HEIGHT);
  drawBed(ctx);
  for (const koi of KOI) drawKoi(fish, koi);
  const afloat = renderFloatingLayer();
  shadows.filter = "blur(13px)";
  shadows.drawImage(fish.canvas, 36, 50);
  shadows.drawImage(afloat, 44, 60);
  const [stones, sunlight, shadow] = [readPixels(ctx), renderCaustics(), readPixels(shadows)];
  const underwater = renderPixels(WIDTH, HEIGHT, (x, y) => {
    const offset = (y * WIDTH + x) * 4;
    const sunny = 1 - shadow[offset + 3] / 255;
    const focus = (sunlight[offset] / 90) * sunny * (0.85 + 0.5 * noise(x / 600 + 3, y / 600));
    const gain = 0.42 + sunny * 0.52 + focus * 0.8;
    const glare = focus * focus * 19;
    return [
      stones[offset] * gain + glare * 1.3,
      stones[offset + 1] * gain + glare,
      stones[offset + 2] * (gain * 0.9 + 0.12) + glare * 0.7,
    ];
  });
  ctx.drawImage(underwater, 0, 0);
  drawWithState(ctx, { shadowColor: "#01202866", shadowBlur: 16 }, () => ctx.drawImage(fish.canvas, 0, 0));
  ctx.drawImage(applyRefraction(readPixels(ctx), sunlight), 0, 0);
  ctx.drawImage(afloat, 0, 0);
  applyBloom(ctx, 22, 0.14);
  return ctx.canvas;
}
