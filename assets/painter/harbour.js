// A harbour at dusk: sky, headlands, boats and the water that mirrors them.

import {
  applyBloom,
  clamp,
  createGradient,
  createLayer,
  distance,
  drawBird,
  drawGlow,
  drawWithState,
  fillEllipse,
  fillPolygon,
  fractalNoise,
  gaussian,
  mix,
  multiplyColors,
  noise,
  parseHex,
  parsePalette,
  random,
  readPixels,
  renderPixels,
  renderSky,
  sampleRamp,
  setSeed,
  smoothstep,
  toCssColor,
} from "./graphics.js";
import { drawBoat } from "./harbour-boats.js";
import { drawLighthouse, WATERLINE } from "./harbour-quay.js";
import { renderTown } from "./harbour-town.js";

const WIDTH = 2400;
const HEIGHT = 1500;
const HORIZON = 960;
const SUN = { x: 560, y: 838, radius: 36 };
const SEA = parsePalette("#74487c #302c68 #14285a #0a1c44");
// x, waterline, length, heading, hull color, kind
const BOATS = [
  [672, 985, 44, -1, "#50385c", "sailing"],
  [420, 974, 26, 1, "#70486c", "sailing"],
  [1080, 1066, 110, -1, "#d8c4cc", "yacht"],
  [930, 1062, 84, 1, "#2c7488", "dinghy"],
  [1480, 1072, 130, -1, "#dcc8c8", "yacht"],
  [1680, 1064, 86, -1, "#d89838", "dinghy"],
  [1860, 1076, 140, 1, "#284878", "yacht"],
  [2130, 1066, 90, -1, "#c8443c", "dinghy"],
  [2300, 1092, 160, -1, "#d8c4cc", "yacht"],
  [1290, 1170, 220, -1, "#207480", "trawler"],
  [1590, 1210, 130, 1, "#e0a03c", "dinghy"],
  [2010, 1300, 380, -1, "#b83434", "trawler"],
  [772, 1300, 370, -1, "#203860", "yacht"],
  [290, 1330, 200, 1, "#287888", "dinghy"],
];

function drawHeadlands(ctx) {
  for (const [index, [rise, color]] of [
    [150, "#c8788c"],
    [105, "#94608c"],
    [56, "#684c80"],
  ].entries()) {
    const crestAt = (x) =>
      HORIZON -
      rise *
        (1 - 0.85 * gaussian((x - 590) / (260 + index * 90))) *
        (1 + 0.7 * fractalNoise(x / 260 + index * 9, 0.5, 6)) +
      index * 6;
    const crest = Array.from({ length: 500 }, (_, i) => [i * 3, crestAt(i * 3)]).flat();
    fillPolygon(
      ctx,
      createGradient(
        ctx,
        [0, HORIZON - rise, 0, HORIZON],
        [color, mix(parseHex(color), parseHex("#f8a484"), 0.35)],
      ),
      [...crest, 1500, HORIZON, 0, HORIZON],
    );
  }
  for (let i = 0; i < 70; i++)
    fillEllipse(ctx, "#ffdc98", random(0, 19) ** 2, HORIZON - 2 - random(0, 4.5) ** 2, random(0.6, 1.3));
  drawGlow(ctx, parseHex("#ff8c3c"), SUN.x, SUN.y + 30, 420, 0.7);
}

function getWaveHeight(x, y) {
  const range = 1 / (y - HORIZON + 150);
  const [u, v] = [(x - WIDTH / 2) * range * 6.5, Math.log(range) * 44];
  const swell = noise(u * 0.3, v * 0.3 + u * 0.06);
  return (
    swell * 0.7 + noise(u + 7, v + swell + 0.5 * noise(u, v * 0.6)) * 0.85 + noise(u * 2.7, v * 2.5) * 0.33
  );
}

function renderWater(mirror) {
  const reflected = readPixels(mirror);
  const glitter = parsePalette("#ff8c50 #ffc068 #fff4c8");
  return renderPixels(WIDTH, HEIGHT - HORIZON, (x, row) => {
    const y = row + HORIZON;
    const near = row / (HEIGHT - HORIZON);
    const wave = getWaveHeight(x, y);
    const tilt = getWaveHeight(x + 300, y + 3);
    const column = Math.round(clamp(x + wave * (2 + near * 17), 0, WIDTH - 1));
    const color = [0, 0, 0];
    // Ripples too small to see smear each light into a vertical streak.
    for (let tap = -5; tap <= 5; tap++) {
      const source = Math.round(
        clamp(y + tilt * (1 + near * 36) + tap * (0.4 + near * 2.6), HORIZON, HEIGHT - 1),
      );
      for (let channel = 0; channel < 3; channel++)
        color[channel] += reflected[(source * WIDTH + column) * 4 + channel] / 11;
    }
    // Tinting before darkening keeps the gold reflections from turning gray.
    const tinted = multiplyColors(color, [255, 222, 224]);
    const sea = mix(
      tinted,
      sampleRamp(SEA, near),
      clamp(0.03 + near * 0.26 + smoothstep(-0.05, 0.6, tilt) * (0.28 + near * 0.3)),
    );
    const skylit = mix(
      sea,
      mix([255, 150, 140], [120, 120, 200], x / WIDTH),
      smoothstep(-0.4, -0.9, tilt) * 0.36,
    );
    const sunPath = gaussian((x - SUN.x + wave * 40) / (60 + near * 130));
    const sparkle = smoothstep(0.3, -0.55, tilt + near * 0.42 + (1 - sunPath) * 0.7) * Math.sqrt(sunPath);
    return mix(skylit, sampleRamp(glitter, sparkle), clamp(sparkle * 1.7));
  });
}

function drawCrescent(ctx, x, y, radius) {
  drawGlow(ctx, parseHex("#d8b8f0"), x, y, radius * 5, 0.25);
  const moon = renderPixels(radius * 2, radius * 2, (column, row) => {
    const [dx, dy] = [column - radius, row - radius];
    return [
      255,
      240,
      220,
      255 *
        clamp(radius - 1 - distance(dx, dy)) *
        smoothstep(radius - 2, radius + 1, distance(dx - 7, dy + 6)),
    ];
  });
  ctx.drawImage(moon, x - radius, y - radius);
}

export function paint() {
  setSeed(14);
  const ctx = createLayer(WIDTH, HEIGHT);
  const dusk = renderSky(WIDTH, HORIZON, {
    sun: SUN,
    clear: parsePalette("#142458 #2c3c80 #6c5498 #d0708c #ff9c64 #ffd488"),
    cloudShade: parsePalette("#282c64 #583c7c #a05078 #dc7460"),
    cloudLight: parsePalette("#9464a4 #f88c90 #ffb078 #ffe8a4"),
    cover: 0.07,
    drift: 12,
  });
  ctx.drawImage(dusk, 0, 0);
  for (let i = 0; i < 160; i++)
    fillEllipse(
      ctx,
      toCssColor([255, 236, 230], random(0.1, 0.7)),
      random(0, WIDTH),
      random(0, 16) ** 2,
      random(0.6, 1.4),
    );
  drawCrescent(ctx, 1010, 170, 24);
  drawHeadlands(ctx);
  const shore = createLayer(WIDTH, WATERLINE);
  shore.drawImage(renderTown(WIDTH), 0, 0);
  drawLighthouse(shore, 250, WATERLINE - 32);

  const mirror = createLayer(WIDTH, HEIGHT);
  for (const [source, level] of [
    [ctx, HORIZON],
    [shore, WATERLINE],
  ]) {
    mirror.setTransform(1, 0, 0, -1, 0, level * 2);
    mirror.drawImage(source.canvas, 0, 0);
  }
  mirror.resetTransform();
  for (let x = 765; x < WIDTH; x += 118) {
    drawWithState(mirror, {}, () => {
      mirror.transform(1, 0, 0, 9, x, WATERLINE + 130);
      drawGlow(mirror, parseHex("#ffb040"), 0, 0, 30, 1.5);
    });
  }
  for (const boat of BOATS) drawBoat(mirror, boat, -1);
  ctx.drawImage(renderWater(mirror), 0, HORIZON);
  const [offshore, moored] = [
    BOATS.filter(([, y]) => y < WATERLINE),
    BOATS.filter(([, y]) => y >= WATERLINE),
  ];
  for (const boat of offshore) drawBoat(ctx, boat, 1);
  ctx.drawImage(shore.canvas, 0, 0);
  for (const boat of moored) drawBoat(ctx, boat, 1);
  for (let i = 0; i < 13; i++) drawBird(ctx, "#382448", random(620, 1250), random(400, 640), random(7, 17));
  applyBloom(ctx, 26, 0.22);
  return ctx.canvas;
}
