// Sunrise over a snowy massif, with forested ridges stepping forward out of the mist.
import {
  applyBloom,
  clamp,
  createLayer,
  distance,
  drawBird,
  drawGlow,
  drawOverlay,
  fillEllipse,
  fillPolygon,
  fractalNoise,
  gaussian,
  lerp,
  mix,
  noise,
  parseHex,
  parsePalette,
  random,
  renderPixels,
  renderSky,
  sampleRamp,
  scaleColor,
  setSeed,
  smoothstep,
  strokeLine,
  toCssColor,
} from "./graphics.js";

const WIDTH = 1400;
const HEIGHT = 2000;
const SUN = { x: 290, y: 735, radius: 30 };
const MIST_SUNNY = parsePalette("#ffd9a8 #fbc4a0 #e6b4a4 #a8a8b0 #5c8490");
const MIST_SHADED = parsePalette("#dfa8b0 #b49cbc #8490b8 #5c80a0 #34607a");
const RIDGES = parsePalette("#8a78a4 #5a6294 #344e78 #1c3c56 #10323e #0a2228");

const getSunWeight = (x, y) => gaussian((x - SUN.x - (y - SUN.y) * 0.25) / 620);
function getMistColor(x, y) {
  const near = (y - 850) / 1150;
  return mix(sampleRamp(MIST_SHADED, near), sampleRamp(MIST_SUNNY, near), getSunWeight(x, y));
}

function getElevation(x, depth) {
  const [u, v] = [x + 45 * noise(x / 260, depth / 260), depth + 45 * noise(x / 260 + 30, depth / 260)];
  const horn = (atX, atDepth, height) =>
    height - 0.55 * distance(u - atX, v - atDepth) - 0.36 * (Math.abs(u - atX) + Math.abs(v - atDepth));
  let height = Math.max(
    horn(900, 520, 590),
    horn(1270, 450, 440),
    horn(610, 600, 340),
    horn(20, 560, 250),
    40,
  );
  for (let octave = 0, size = 250, weight = 1; octave < 7; octave++, size /= 2.05) {
    const crest = 1 - Math.abs(noise((u + v * 0.4) / size + octave * 7.7 + 3, (v - u * 0.4) / size));
    height += (crest - 0.75) * size * 0.46 * weight;
    weight = clamp(crest * 1.1);
  }
  return height;
}

/** A real height field, drawn front to back, so that ridges throw true shadows. */
function renderMassif() {
  const depths = 760;
  const ground = Float32Array.from({ length: WIDTH * depths }, (_, i) =>
    getElevation(i % WIDTH, Math.floor(i / WIDTH)),
  );
  const colors = new Array(WIDTH * HEIGHT);
  const skyline = new Float32Array(WIDTH).fill(HEIGHT);
  const [rockShade, rockSun, snowShade, snowSun] = parsePalette("#3c4274 #b87470 #9098d0 #ffe2c4");
  for (let depth = 1; depth < depths; depth++) {
    let shadowTop = 0;
    for (let x = 0; x < WIDTH; x++) {
      const offset = depth * WIDTH + x;
      const height = ground[offset];
      shadowTop = Math.max(shadowTop - 0.3, height);
      const y = Math.round(1090 - depth * 0.2 - height);
      if (y >= skyline[x]) continue;
      const slopeX = x ? height - ground[offset - 1] : 0;
      const slopeDepth = height - ground[offset - WIDTH];
      const steep = distance(slopeX, slopeDepth);
      const sun = clamp((slopeX * 1.1 + 0.2) / distance(steep, 1)) * smoothstep(14, 0, shadowTop - height);
      const snow = smoothstep(0.16, -0.16, steep - 0.42 - height / 340);
      const surface = mix(
        mix(rockShade, snowShade, snow),
        mix(rockSun, snowSun, snow),
        smoothstep(0, 0.75, sun),
      );
      const skylit = scaleColor(surface, 0.9 + 0.16 / distance(steep, 1) + 0.04 * clamp(slopeX, -2, 2));
      const color = mix(
        skylit,
        getMistColor(x, y),
        Math.max(
          smoothstep(850, 975, y + 70 * fractalNoise(x / 170, y / 70, 4)),
          clamp(smoothstep(430, -60, height) * 0.6 + gaussian((x - SUN.x) / 300) * 0.3),
        ),
      );
      for (let row = y; row < Math.min(skyline[x], 1300); row++) colors[row * WIDTH + x] = color;
      skyline[x] = y;
    }
  }
  return renderPixels(WIDTH, HEIGHT, (x, y) => colors[y * WIDTH + x]);
}

export function drawPine(ctx, x, y, height, color, rimLight) {
  const lean = random(-0.025, 0.025) * height;
  const spread = height * random(0.17, 0.23);
  const tiers = Math.round(clamp(height / 4, 6, 46));
  fillPolygon(ctx, color, [x - height * 0.012 - 0.5, y, x + lean, y - height, x + height * 0.012 + 0.5, y]);
  for (let tier = tiers; tier > 0; tier--) {
    const t = tier / tiers;
    for (const side of [-1, 1, random(-0.6, 0.6)]) {
      const [rootX, rootY] = [x + lean * (1 - t), y - height * (0.98 - t * 0.84 + random(-0.01, 0.01))];
      const extent = side * spread * t ** 0.85 * random(0.6, 1.15);
      const droop = spread * t * random(0.25, 0.5);
      const lit = mix(color, rimLight, random() ** 2 * (side < 0 ? 0.6 : 0.2));
      if (height < 110) {
        fillPolygon(ctx, lit, [
          rootX,
          rootY - height / tiers,
          rootX + extent,
          rootY + droop,
          rootX,
          rootY + height / tiers,
        ]);
        continue;
      }
      for (let along = 0; along < 1; along += 1.1 / (Math.abs(extent) + 6)) {
        const [twigX, twigY] = [rootX + extent * along, rootY + droop * Math.sin(along * 2.1)];
        const twig = (3 + height * 0.035 * t ** 0.5) * (1.15 - along) * random(0.4, 1.3);
        strokeLine(ctx, color, 1.7, [twigX, twigY, twigX + side * twig * random(-0.2, 0.7), twigY + twig]);
        strokeLine(ctx, mix(color, lit, along * 1.5), 1.3, [
          twigX,
          twigY + 1,
          twigX + side * random(2, 6),
          twigY + random(-4, 3),
        ]);
      }
    }
  }
}

function drawMist(ctx, crestAt, fall, density, drift) {
  drawOverlay(ctx, "source-over", (x, y) => {
    const below = (y - crestAt(x)) / fall;
    if (below < -1) return;
    const curl = noise(x / 190 + drift, y / 110) * 0.35;
    const billow = fractalNoise(x / 340 + drift + curl, y / 105 + curl, 5, 0.56);
    return [
      ...scaleColor(getMistColor(x, y), 1 + billow * 0.1),
      smoothstep(-0.15, 1.15, below + billow * 0.8) * density * 255,
    ];
  });
}

function drawRidge(ctx, [left, right, treeHeight], index, all) {
  const near = index / (all.length - 1);
  const slopeAt = (x) => lerp(left, right, x / WIDTH);
  const crestAt = (x) => slopeAt(x) + 85 * fractalNoise(x / 480 + index * 5.3, index * 3.1 + 0.5, 5, 0.45);
  const color = sampleRamp(RIDGES, near);
  const crest = Array.from({ length: WIDTH / 4 + 1 }, (_, i) => [i * 4, crestAt(i * 4)]).flat();
  fillPolygon(ctx, color, [...crest, WIDTH, HEIGHT, 0, HEIGHT]);
  for (let below = 0; below < 150 + near * 130; below += treeHeight * 0.34) {
    for (let x = -20; x < WIDTH + 20; x += treeHeight * random(0.12, 0.46)) {
      const y = crestAt(x) + below + random(0.1, 0.4) * treeHeight;
      const warmth = getSunWeight(x, y) * (0.55 + 0.7 * noise(x / 170, y / 110));
      const hazed = mix(
        scaleColor(color, random(0.85, 1.12)),
        parseHex("#d8907c"),
        getSunWeight(x, y) * 0.36 * (1 - near),
      );
      drawPine(
        ctx,
        x,
        y,
        treeHeight * random(0.6, 1.35),
        hazed,
        mix(scaleColor(hazed, 1.7), parseHex("#ffbc70"), clamp(warmth)),
      );
    }
  }
  drawMist(ctx, (x) => slopeAt(x) + 15, 150 + near * 110, near === 1 ? 0.2 : 0.93 - near * 0.15, index * 11);
}

function drawFoothills(ctx) {
  const crestAt = (x) =>
    1040 - 150 * smoothstep(450, 1400, x) + 110 * Math.abs(fractalNoise(x / 230 + 4, 7.3, 6));
  const crest = Array.from({ length: WIDTH / 2 + 1 }, (_, i) => [i * 2, crestAt(i * 2)]).flat();
  fillPolygon(ctx, parseHex("#9480ac"), [...crest, WIDTH, HEIGHT, 0, HEIGHT]);
  for (let i = 0; i < 3000; i++) {
    const x = random(0, WIDTH);
    drawPine(
      ctx,
      x,
      crestAt(x) + 3 + random(0, 10) ** 2,
      random(5, 9),
      parseHex("#8874a4"),
      parseHex("#e0a8a4"),
    );
  }
  drawMist(ctx, (x) => 1030 - 130 * smoothstep(450, 1400, x), 150, 0.9, 23);
}

function drawSunbeams(ctx) {
  drawOverlay(ctx, "screen", (x, y) => {
    const [dx, dy] = [x - SUN.x, y - SUN.y];
    const beam = smoothstep(-0.3, 0.7, fractalNoise(Math.atan2(dx, dy) * 6 + 40, 0.5, 3));
    return [255, 190, 120, beam * smoothstep(0, 260, dy) * Math.exp(-distance(dx, dy) / 560) * 120];
  });
  drawGlow(ctx, parseHex("#ffa858"), SUN.x, SUN.y, 520, 0.6);
  fillEllipse(ctx, toCssColor([255, 252, 235], 0.6), SUN.x, SUN.y, SUN.radius);
}

export function paint() {
  setSeed(5);
  const ctx = createLayer(WIDTH, HEIGHT);
  const dawn = renderSky(WIDTH, 1000, {
    sun: SUN,
    clear: parsePalette("#24447c #4a6ca4 #9c94bc #f2b0a0 #ffcf90 #ffe8b4"),
    cloudShade: parsePalette("#485488 #87709e #d08c90 #f0b088"),
    cloudLight: parsePalette("#d898b0 #ffb0a0 #ffd0a0 #fff2c8"),
    cover: 0.02,
    drift: 31,
  });
  ctx.drawImage(dawn, 0, 0);
  for (const [base, color] of [
    [815, "#eeb09c"],
    [865, "#d89c9c"],
  ]) {
    const crest = Array.from({ length: 351 }, (_, i) => [
      i * 4,
      base - 50 + 150 * Math.abs(fractalNoise(i / 70 + base, 0.4, 5)),
    ]).flat();
    fillPolygon(ctx, parseHex(color), [...crest, WIDTH, HEIGHT, 0, HEIGHT]);
    drawMist(ctx, () => base - 20, 130, 0.7, base);
  }
  ctx.filter = "blur(0.5px)";
  ctx.drawImage(renderMassif(), 0, 0);
  ctx.filter = "none";
  drawMist(ctx, () => 860, 190, 0.97, 70);
  drawFoothills(ctx);
  [
    [980, 1130, 11],
    [1230, 1060, 18],
    [1170, 1400, 30],
    [1560, 1300, 50],
    [1500, 1780, 82],
    [1990, 1800, 165],
  ].forEach((spec, i, all) => {
    drawRidge(ctx, spec, i, all);
  });
  drawSunbeams(ctx);
  for (const [x, height] of [
    [1330, 860],
    [1160, 560],
    [60, 640],
    [215, 410],
  ])
    drawPine(ctx, x, 2070, height, parseHex("#06181d"), parseHex("#b8a860"));
  for (let i = 0; i < 9; i++)
    drawBird(ctx, "#3a3458", 400 + i * 26 + random(-20, 20), 1010 - i * 9 + random(-30, 30), random(7, 12));
  applyBloom(ctx, 40, 0.1);
  return ctx.canvas;
}
