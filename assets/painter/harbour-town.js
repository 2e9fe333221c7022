// The hillside town. The sun is low on the left, so side walls are lit and front walls are in shade.

import {
  clamp,
  createGradient,
  createLayer,
  drawGlow,
  drawWithState,
  fillEllipse,
  fillPolygon,
  fillRect,
  fractalNoise,
  lerp,
  mix,
  multiplyColors,
  noise,
  parseHex,
  parsePalette,
  pickRandom,
  random,
  randomBoolean,
  renderPixels,
  sampleRamp,
  scaleColor,
  smoothstep,
  strokeLine,
  TAU,
  toCssColor,
} from "./graphics.js";
import { drawMasonry, drawPromenade, WATERLINE } from "./harbour-quay.js";

const STREET = WATERLINE - 36;
// Used in this order, so that neighbors always differ.
const PLASTER = parsePalette(
  "#ffbc40 #f47c8c #48b4b4 #fce8d0 #ec5040 #ffd468 #78a0e0 #f89c90 #f88840 #fce0c8 #e05878 #68bca4 #ffac70",
);
const SHUTTERS = parsePalette("#1c4a44 #24405e #4c2a2c #2c5a48");
const LAMPLIGHT = parsePalette("#ffe6a0 #ffd070 #ffb850 #fff0c4");
const [DUSK, SUNSET, SHADOW, LAMP, IRON] = parsePalette("#c4b0e0 #ffd49c #281c44 #ff9c38 #1e1628");
const FOLIAGE = parsePalette("#121c30 #1e3638 #3e5638 #a08c44");
const BLOSSOM = parsePalette("#301434 #701c50 #bc3870 #f88c98");

const getHilltopY = (x) => STREET - 690 * smoothstep(700, 2080, x) ** 0.9 + 60 * smoothstep(2050, 2500, x);

function drawTree(ctx, x, y, width, height, colors = FOLIAGE) {
  fillEllipse(ctx, colors[0], x, y, width * 0.75, height * 0.8);
  for (let i = 0; i < width * height * 0.7; i++) {
    const [angle, out] = [random(0, TAU), Math.sqrt(random())];
    const [u, v] = [Math.cos(angle) * out, Math.sin(angle) * out];
    const clump = noise((x + u * width) / 13, (y + v * height) / 11);
    const taper = height > width * 2 ? 0.75 + v * 0.4 : 1 + clump * 0.25;
    fillEllipse(
      ctx,
      sampleRamp(colors, 0.36 - u * 0.24 - v * 0.2 + clump * 0.35 + random(-0.1, 0.1)),
      x + u * width * taper,
      y + v * height * (1 + clump * 0.2),
      random(1.5, 3.2),
      1.6,
      angle,
    );
  }
}

function drawCreeper(ctx, x, y) {
  const flowering = randomBoolean(0.55);
  for (let i = 0; i < 16; i++) {
    const spread = 5 + i * 1.5;
    drawTree(
      ctx,
      x + random(-spread, spread),
      y + i * 4,
      random(6, 12),
      random(7, 12),
      flowering && randomBoolean(0.6) ? BLOSSOM : FOLIAGE,
    );
  }
}

function drawArch(ctx, paint, x, y, width, height) {
  fillEllipse(ctx, paint, x + width / 2, y + width / 2, width / 2);
  fillRect(ctx, paint, x, y + width / 2, width, height - width / 2);
}

function drawCasement(ctx, x, y, wall, shutter, litChance) {
  const lit = randomBoolean(litChance);
  const balcony = randomBoolean(0.2);
  const height = balcony ? 21 : 16;
  fillRect(ctx, mix(wall, [255, 226, 210], 0.35), x - 6, y - 2, 12, height + 3);
  if (lit) {
    drawGlow(ctx, LAMP, x, y + 9, 28, 0.7);
    fillRect(
      ctx,
      createGradient(
        ctx,
        [0, y, 0, y + height],
        [parseHex("#ffa63c"), pickRandom(LAMPLIGHT), pickRandom(LAMPLIGHT)],
      ),
      x - 4.5,
      y,
      9,
      height,
    );
    strokeLine(ctx, "#7a381c99", 0.8, [x, y, x, y + height]);
    strokeLine(ctx, "#7a381c99", 0.8, [x - 4.5, y + 5.5, x + 4.5, y + 5.5]);
  } else {
    fillRect(ctx, createGradient(ctx, [0, y, 0, y + height], ["#1c1630", "#4c4470"]), x - 4.5, y, 9, height);
  }
  const offsets = !lit && randomBoolean(0.4) ? [-4.5, 0.3] : [-9.2, 5];
  for (const offset of offsets) {
    fillRect(ctx, shutter, x + offset, y, 4.2, height);
    for (let slat = 1.5; slat < height; slat += 2.6)
      fillRect(ctx, "#ffffff22", x + offset + 0.6, y + slat, 3, 0.8);
  }
  fillRect(ctx, toCssColor(SHADOW, 0.4), x - 6, y + height + 1, 14, 2);
  if (balcony) {
    for (let bar = -11; bar <= 11; bar += 2.75) fillRect(ctx, IRON, x + bar - 0.35, y + 13, 0.7, 9);
    fillRect(ctx, IRON, x - 11.5, y + 12.5, 23, 1);
    fillRect(ctx, IRON, x - 12, y + 21, 24, 1.8);
    fillRect(ctx, toCssColor(SHADOW, 0.25), x - 9, y + 23, 23, 4);
  }
  if (randomBoolean(0.22)) {
    for (let i = 0; i < 16; i++)
      fillEllipse(
        ctx,
        pickRandom([FOLIAGE[1], FOLIAGE[2], BLOSSOM[2]]),
        x + random(-7, 7),
        y + height + random(-2, 3),
        1.4,
      );
  }
}

function drawRoof(ctx, width, side, rise, gabled, front) {
  const tile = scaleColor(pickRandom(parsePalette("#a84c3c #8c4448 #b86040 #6c4858")), random(0.8, 1));
  const sunlit = mix(tile, parseHex("#ffa060"), 0.6);
  if (gabled) {
    fillPolygon(ctx, sunlit, [-side - 4, 4, -3, 1, width / 2, -rise, width / 2 - side, 3 - rise]);
    fillPolygon(ctx, front, [0, 1, width / 2, -rise, width, 1]);
    strokeLine(ctx, toCssColor(SHADOW, 0.35), 5, [0, 4, width / 2, 3 - rise, width, 4]);
    strokeLine(ctx, tile, 3.2, [-4, 2, width / 2, -rise, width + 4, 2]);
    fillEllipse(ctx, IRON, width / 2, -rise * 0.25, 2.6);
    return;
  }
  const [ridgeLeft, ridgeRight] = [width * 0.14, width * 0.72];
  fillPolygon(ctx, sunlit, [-side - 4, 4, -2, 0, ridgeLeft, -rise, ridgeLeft - side * 0.4, 1 - rise]);
  fillPolygon(ctx, createGradient(ctx, [0, -rise, 0, 0], [mix(tile, DUSK, 0.2), scaleColor(tile, 0.75)]), [
    -3,
    0,
    ridgeLeft,
    -rise,
    ridgeRight,
    -rise,
    width + 4,
    0,
  ]);
  for (let t = 0; t <= 1; t += 3.8 / width) {
    strokeLine(ctx, toCssColor(SHADOW, random(0.15, 0.45)), 1, [
      lerp(-3, width + 4, t),
      0,
      lerp(ridgeLeft, ridgeRight, t),
      -rise,
    ]);
  }
  strokeLine(ctx, sunlit, 1.2, [-3, 0, ridgeLeft, -rise, ridgeRight, -rise]);
  fillRect(
    ctx,
    createGradient(ctx, [0, 0, 0, 10], [toCssColor(SHADOW, 0.65), toCssColor(SHADOW, 0)]),
    0,
    0,
    width,
    10,
  );
  fillRect(ctx, mix(front, DUSK, 0.5), -3, -0.5, width + 7, 1.6);
  const chimney = random(0.2, 0.7) * width;
  fillRect(
    ctx,
    createGradient(
      ctx,
      [chimney, 0, chimney + 6, 0],
      [SUNSET, scaleColor(front, 0.8), scaleColor(front, 0.6)],
    ),
    chimney,
    -rise - 7,
    6,
    13,
  );
  fillRect(ctx, scaleColor(tile, 0.6), chimney - 1, -rise - 8, 8, 2);
}

function drawShopfront(ctx, x, base) {
  if (randomBoolean(0.3)) return drawArch(ctx, pickRandom(SHUTTERS), x - 7, base - 26, 14, 26);
  drawGlow(ctx, LAMP, x, base - 10, 52, 0.45);
  drawArch(
    ctx,
    createGradient(ctx, [0, base - 28, 0, base], [LAMP, pickRandom(LAMPLIGHT), LAMP]),
    x - 9,
    base - 28,
    18,
    28,
  );
  strokeLine(ctx, "#60281888", 1, [x, base - 28, x, base]);
  if (randomBoolean(0.4)) return;
  const stripe = pickRandom(parsePalette("#b82c38 #1c6064 #d87c28"));
  for (let i = 0; i < 8; i++) {
    const [top, hem] = [x - 12 + i * 3, x - 15 + i * 3.75];
    fillPolygon(ctx, i % 2 ? "#f6d4b0" : stripe, [
      top,
      base - 32,
      top + 3,
      base - 32,
      hem + 3.75,
      base - 22,
      hem + 2,
      base - 20,
      hem,
      base - 22,
    ]);
  }
}

function drawHouse(ctx, x, base, scale, bays, floors, plaster, onQuay) {
  const [width, height, side] = [bays * 27 + 10, floors * 31 + 14, random(17, 32)];

  const sunshine = clamp(
    1 + 0.4 * noise(x / 260, base / 200) - smoothstep(0, 620, base - getHilltopY(x)) * 0.85,
  );
  const front = scaleColor(multiplyColors(plaster, mix(DUSK, SUNSET, sunshine * 0.4)), 0.7 + sunshine * 0.22);
  const flank = scaleColor(multiplyColors(mix(plaster, SUNSET, 0.35), SUNSET), 0.72 + sunshine * 0.5);
  const shutter = pickRandom(SHUTTERS);
  const footing = height + (onQuay ? 0 : 45);
  const descending = (color) =>
    createGradient(
      ctx,
      [0, 0, 0, height + 20],
      [color, mix(color, SHADOW, 0.22), mix(color, SHADOW, onQuay ? 0.5 : 0.82)],
    );
  drawWithState(ctx, {}, () => {
    ctx.translate(x, base - height * scale);
    ctx.scale(scale, scale);
    // The shadow falls only on what is already built, never on the sky.
    drawWithState(
      ctx,
      {
        globalCompositeOperation: "source-atop",
        shadowColor: toCssColor(SHADOW, 0.75),
        shadowBlur: 22,
        shadowOffsetX: 14,
      },
      () => fillRect(ctx, front, 0, 0, width, footing),
    );
    fillPolygon(ctx, descending(flank), [-side, 3, 0.5, 0, 0.5, footing, -side, footing]);
    fillRect(ctx, descending(front), 0, 0, width, footing);
    for (let i = 0; i < 50; i++) {
      fillRect(
        ctx,
        toCssColor(randomBoolean(0.6) ? SHADOW : SUNSET, random(0.02, 0.06)),
        random(-side, width - 9),
        random(3, height - 16),
        random(2, 9),
        random(3, 18),
      );
    }
    strokeLine(ctx, toCssColor(SHADOW, 0.5), 1.2, [width - 2.5, 2, width - 2.5, footing]);
    for (let floor = 0; floor < floors; floor++) {
      const y = 12 + floor * 31;
      fillRect(ctx, toCssColor(SUNSET, 0.12), 0, y + 24, width, 1.3);
      fillRect(
        ctx,
        randomBoolean(0.25) ? LAMPLIGHT[3] : mix(shutter, flank, 0.25),
        -side / 2 - 2,
        y + 2,
        4.5,
        15,
      );
      for (let bay = 0; bay < bays; bay++) {
        if (onQuay && floor === floors - 1) drawShopfront(ctx, 18.5 + bay * 27, height);
        else if (randomBoolean(0.93)) drawCasement(ctx, 18.5 + bay * 27, y, front, shutter, 0.5);
      }
    }
    if (randomBoolean(0.12)) {
      strokeLine(ctx, IRON, 0.5, [6, 33, width - 6, 33]);
      for (let peg = 10; peg < width - 14; peg += random(7, 11))
        fillRect(ctx, pickRandom(["#f0dce0", "#88acd4", "#e8b8a8"]), peg, 33, 5.5, random(5, 10));
    }
    drawRoof(ctx, width, side, random(13, 21), bays < 4 && randomBoolean(0.3), front);
  });
  return width * scale;
}

function drawBelfry(ctx, x, top) {
  const stone = createGradient(ctx, [0, top, 0, top + 300], ["#946c84", "#a8706c", "#e89850"]);
  fillRect(ctx, "#ffc484", x - 14, top, 15, 330);
  fillRect(ctx, stone, x, top, 48, 330);
  ctx.beginPath();
  ctx.moveTo(x - 12, top);
  ctx.bezierCurveTo(x - 18, top - 44, x + 12, top - 42, x + 17, top - 74);
  ctx.bezierCurveTo(x + 22, top - 42, x + 52, top - 44, x + 46, top);
  ctx.fillStyle = createGradient(ctx, [x - 14, 0, x + 48, 0], ["#f4d094", "#4c8884", "#2c506c", "#28345c"]);
  ctx.fill();
  fillRect(ctx, IRON, x + 16, top - 96, 2, 24);
  fillRect(ctx, IRON, x + 11, top - 90, 12, 2);
  for (const y of [0, 58, 112, 170]) {
    fillRect(
      ctx,
      createGradient(ctx, [x - 18, 0, x + 52, 0], ["#ffe0a8", "#dcac98", "#b88888"]),
      x - 18,
      top + y - 2,
      70,
      5,
    );
    fillRect(ctx, toCssColor(SHADOW, 0.35), x - 14, top + y + 3, 62, 3);
  }
  for (const offset of [8, 27]) {
    drawArch(ctx, "#6c3c40", x + offset - 1.5, top + 13, 16, 38);
    drawArch(ctx, LAMPLIGHT[1], x + offset, top + 16, 13, 34);
    drawArch(ctx, "#4c2c3c", x + offset + 3, top + 128, 7, 26);
  }
  fillEllipse(ctx, "#6c3c40", x + 24, top + 86, 16);
  fillEllipse(ctx, LAMPLIGHT[3], x + 24, top + 86, 13.5);
  strokeLine(ctx, IRON, 1.6, [x + 18, top + 91, x + 24, top + 86, x + 24, top + 75]);
  drawGlow(ctx, LAMP, x + 24, top + 50, 90, 0.4);
}

export function renderTown(width) {
  const ctx = createLayer(width, WATERLINE);
  const hillside = renderPixels(
    width,
    WATERLINE,
    (x, y) =>
      y > getHilltopY(x) - 20 && x > 900 && sampleRamp(FOLIAGE, 0.2 + 0.3 * fractalNoise(x / 30, y / 20, 3)),
  );
  ctx.drawImage(hillside, 0, 0);
  for (let x = 1050; x < width + 30; x += random(14, 30)) {
    if (randomBoolean(0.25)) drawTree(ctx, x, getHilltopY(x) - 60, 11, random(45, 70));
    drawTree(ctx, x, getHilltopY(x) - random(0, 30), random(24, 42), random(20, 32));
  }
  drawBelfry(ctx, 1730, 190);
  let houses = 0;
  for (let row = 8; row >= 0; row--) {
    const scale = lerp(1.2, 0.8, row / 8);
    const level = STREET - row * 92 + row * row * 1.6;
    // Right to left, so that each house hides part of its neighbor's sunlit wall.
    for (let x = width + random(0, 40); x > 880;) {
      const bays = pickRandom([2, 2, 3, 3, 4]);
      x -= (bays * 27 + 10) * scale + random(8, 26);
      const base = row ? level + random(-24, 24) : level;
      if (row ? base < getHilltopY(x) + 50 : x < 810) continue;
      if (row && randomBoolean(0.13)) {
        for (let i = 0; i < 4; i++)
          drawTree(ctx, x + random(0, bays * 27), base - 70 + i * 18, random(26, 40), random(24, 34));
        drawTree(ctx, x + 20, base - 85, 11, 62);
        continue;
      }
      const built = drawHouse(
        ctx,
        x,
        base,
        scale,
        bays,
        pickRandom(row ? [3, 3, 4] : [3, 3, 4, 4]),
        PLASTER[houses++ % PLASTER.length],
        row === 0,
      );
      if (row && randomBoolean(0.5)) drawCreeper(ctx, x + built, base - random(45, 75));
      if (row && randomBoolean(0.5))
        drawGlow(ctx, LAMP, x + random(0, built), base - 22, 95, 0.6, "source-atop");
    }
    if (row > 1)
      drawWithState(ctx, { globalCompositeOperation: "source-atop" }, () =>
        fillRect(ctx, "#8c64a00b", 0, 0, width, WATERLINE),
      );
  }
  drawTree(ctx, 800, STREET - 52, 13, 58);
  drawMasonry(ctx, 740, width, STREET, WATERLINE);
  drawPromenade(ctx, 765, width + 118, STREET);
  return ctx.canvas;
}
