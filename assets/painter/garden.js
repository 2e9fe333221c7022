// Dense botanicals, built up in tiers that darken as they recede.

import {
  drawBerries,
  drawFern,
  drawFoliage,
  drawLeaf,
  drawSprig,
  drawStalk,
  GREENS,
} from "./garden-foliage.js";
import {
  createLayer,
  distance,
  drawGlow,
  drawOverlay,
  drawWithState,
  fillEllipse,
  fillRect,
  gaussian,
  mix,
  noise,
  parseHex,
  parsePalette,
  pickRandom,
  random,
  randomBoolean,
  sampleRamp,
  scaleColor,
  setSeed,
  smoothstep,
  strokeLine,
  TAU,
  toCssColor,
} from "./graphics.js";
import { drawBead, drawBlade, drawPetal, drawRosette, drawStamens } from "./relief.js";

const WIDTH = 2400;
const HEIGHT = 1500;
const SAGE = parsePalette("#27504f #6ea398 #cbe5d2");
const PETALS = {
  coral: parsePalette("#7a0c2c #e8334a #ff7a62 #ffc9a4"),
  blush: parsePalette("#9c1450 #ee5c8e #ffaabb #ffece6"),
  amber: parsePalette("#8c1c08 #ee5f0c #ffa526 #ffe07c"),
  magenta: parsePalette("#33052e #8f0f5c #de2c86 #ff92c4"),
  scarlet: parsePalette("#1e0418 #b00c22 #f5301e #ff7440"),
  ivory: parsePalette("#9a7a34 #efd3a0 #fff0dc #fffaf4"),
  violet: parsePalette("#f4ecff #7050dc #4c38c0 #9a8cf8"),
  sky: parsePalette("#f2f0d0 #86a8f6 #5478e6 #a8b8ff"),
};

function drawDahlia(ctx, flower) {
  drawRosette(ctx, {
    ...flower,
    rings: 10,
    count: 24,
    slender: 0.16,
    innermost: 0.1,
    point: 0.62,
    cup: 0.6,
    deepen: 0.2,
  });
}
function drawPeony(ctx, flower) {
  const heart = drawRosette(ctx, {
    ...flower,
    rings: 6,
    count: 9,
    loose: 0.14,
    tilt: 0.12,
    slender: 0.4,
    innermost: 0.26,
    point: 0.42,
    ruffle: 1,
    cup: 0.42,
    deepen: 0.2,
  });
  drawStamens(ctx, heart, flower.radius * 0.16, parseHex("#e08a1c"), parseHex("#ffd650"));
}
function drawAnemone(ctx, flower) {
  const heart = drawRosette(ctx, {
    ...flower,
    rings: 2,
    count: 6,
    slender: 0.55,
    innermost: 0.86,
    point: 0.42,
    ruffle: 0.9,
    cup: 0.2,
    tilt: 0.1,
  });
  drawStamens(
    ctx,
    heart,
    flower.radius * 0.33,
    parseHex("#241238"),
    parseHex(flower.colors === PETALS.scarlet ? "#f4c860" : "#40306c"),
  );
  drawBead(ctx, { ...heart, radius: flower.radius * 0.13, color: parseHex("#2a2444"), gloss: 0.18 });
}
function drawFloret(ctx, { x, y, radius, colors, exposure = 1 }, petals) {
  const rotation = random(0, TAU);
  const tone = random(-0.08, 0.15);
  for (let i = 0; i < petals; i++) {
    drawPetal(ctx, {
      x,
      y,
      colors,
      exposure,
      tone,
      angle: rotation + (i / petals) * TAU,
      length: radius,
      breadth: (radius * 1.8) / petals,
      point: 0.55,
      cup: 0.2,
      lift: 4,
      shadow: "#0a062870",
    });
  }
  drawBead(ctx, { x, y, radius: radius * 0.13, color: parseHex("#f6d868"), gloss: 0.1 });
}
function drawHydrangea(ctx, { x, y, radius, colors }) {
  for (let i = 62; i >= 0; i--) {
    const out = Math.sqrt(i / 62) * radius * random(0.8, 0.92);
    const [dx, dy] = [Math.cos(i * 2.4) * out, Math.sin(i * 2.4) * out];
    const exposure = 1.1 - 0.42 * distance(dx / radius + 0.3, dy / radius + 0.35) ** 2;
    drawFloret(
      ctx,
      {
        x: x + dx,
        y: y + dy,
        radius: random(28, 38),
        colors: colors.map((color) =>
          mix(color, parseHex("#c888e0"), smoothstep(-0.3, 0.8, noise((x + dx) / 110, dy / 110)) * 0.6),
        ),
        exposure,
      },
      4,
    );
  }
}

function drawLily(ctx, flower) {
  const { x, y, radius, colors } = flower;
  const rotation = random(0, TAU);
  const outline = (u) => Math.max(0, Math.sin(Math.PI * u ** 0.9)) ** 0.9 * (1 + 0.05 * Math.sin(u * 34) * u);
  for (const i of [0, 2, 4, 1, 3, 5]) {
    const shape = {
      angle: rotation + (i / 6) * TAU + random(-0.1, 0.1),
      length: radius * random(0.9, 1.05),
      breadth: radius * (i % 2 ? 0.23 : 0.18),
      bend: random(-0.18, 0.18),
    };
    drawBlade(ctx, { ...flower, ...shape, translucent: true, lift: 12 }, outline, (u, v, offset) => {
      const freckle =
        smoothstep(0.5, 0.62, noise((u * radius) / 7 + i * 9, offset / 5)) * gaussian((u - 0.35) * 3.5, v);
      const flush = sampleRamp(
        colors,
        0.12 + Math.abs(v) * 0.65 + u * u * 0.55 + 0.05 * noise(v * 14, u + i),
      );
      return {
        color: mix(mix(flush, colors[0], freckle), parseHex("#d8dc70"), gaussian(u * 6)),
        height: radius * 0.16 * Math.sin(u * 3) - offset * v * 0.2 - gaussian(offset / 4) * 2.5,
        cover: 1,
      };
    });
  }
  drawWithState(ctx, { shadowColor: "#30041890", shadowBlur: 5, shadowOffsetX: 4, shadowOffsetY: 6 }, () => {
    for (let i = 0; i < 6; i++) {
      const [angle, extent] = [rotation + i + random(0.2, 0.7), radius * random(0.28, 0.42)];
      const [tipX, tipY] = [x + Math.cos(angle) * extent, y + Math.sin(angle) * extent];
      strokeLine(ctx, "#eef0b0", 2.6, [x, y, tipX, tipY]);
      fillEllipse(ctx, "#b8480c", tipX, tipY, 11, 4, angle + random(1, 2));
    }
  });
}

// Back to front, gathered in drifts as a florist would: species, color, x, y, radius.
const BLOOMS = [
  [drawHydrangea, "sky", 700, 960, 185],
  [drawHydrangea, "sky", 1790, 340, 175],
  [drawHydrangea, "sky", 2340, 1380, 160],
  [drawDahlia, "magenta", 40, 790, 150],
  [drawDahlia, "amber", 1050, 40, 140],
  [drawDahlia, "magenta", 1420, 1010, 165],
  [drawAnemone, "violet", 660, 230, 100],
  [drawAnemone, "scarlet", 170, 150, 135],
  [drawAnemone, "scarlet", 1370, 440, 140],
  [drawAnemone, "ivory", 2360, 640, 115],
  [drawAnemone, "violet", 1830, 1340, 105],
  [drawDahlia, "coral", 1330, 1470, 135],
  [drawPeony, "coral", 410, 350, 230],
  [drawPeony, "blush", 2130, 1130, 180],
  [drawPeony, "magenta", 2130, 170, 195],
  [drawDahlia, "amber", 220, 1290, 190],
  [drawPeony, "coral", 860, 1280, 175],
  [drawAnemone, "scarlet", 470, 1130, 125],
  [drawDahlia, "amber", 1690, 790, 220],
  [drawPeony, "blush", 1110, 700, 280],
  [drawAnemone, "ivory", 830, 560, 115],
  [drawLily, "blush", 1990, 520, 215],
  [drawLily, "amber", 330, 670, 175],
  [drawLily, "blush", 1130, 1170, 185],
  [drawAnemone, "ivory", 1930, 1020, 110],
  [drawAnemone, "violet", 1490, 250, 85],
];

export function paint() {
  setSeed(21);
  const ctx = createLayer(WIDTH, HEIGHT);
  fillRect(ctx, "#030b10", 0, 0, WIDTH, HEIGHT);
  drawFoliage(ctx, 10, 7, 0.45, 420);
  drawFoliage(ctx, 7, 5, 0.72, 470);
  drawFoliage(ctx, 7, 4, 1.12, 400);
  for (const [, , x, y, radius] of BLOOMS) {
    const spray = () => ({
      x,
      y,
      angle: random(0, TAU),
      length: radius + random(130, 240),
      colors: pickRandom(GREENS),
    });
    drawLeaf(ctx, {
      ...spray(),
      length: radius * 1.9,
      breadth: radius * 0.45,
      bend: random(-0.2, 0.2),
      exposure: 1.1,
    });
    pickRandom([drawSprig, drawFern])(ctx, {
      ...spray(),
      colors: pickRandom([SAGE, GREENS[1]]),
      exposure: 1,
    });
    if (randomBoolean(0.45)) drawBerries(ctx, spray(), pickRandom(parsePalette("#e8401c #f09a1c #b81440")));
    const colors = pickRandom([PETALS.ivory, PETALS.sky, PETALS.blush, PETALS.amber]);
    drawStalk(ctx, spray(), 14, (node) => {
      if (node.t > 0.45)
        drawFloret(
          ctx,
          { x: node.x + random(-26, 26), y: node.y + random(-26, 26), radius: 32 - node.t * 16, colors },
          5,
        );
    });
  }
  for (const [species, name, x, y, radius] of BLOOMS) {
    const colors = PETALS[name];
    drawGlow(ctx, [0, 4, 8], x + 20, y + 28, radius * 1.8, 2.2, "source-over");
    species(ctx, {
      x,
      y,
      radius,
      colors,
      exposure: 1.06,
      shadow: toCssColor(scaleColor(colors[name === "violet" ? 2 : 0], 0.42), 0.68),
    });
  }
  // A few sprays cross in front, so the blooms sit among the leaves rather than on them.
  for (const [, , x, y, radius] of BLOOMS.filter((bloom) => bloom[4] > 160 && bloom[0] !== drawLily)) {
    const around = random(0, TAU);
    const root = { x: x + Math.cos(around) * radius * 1.25, y: y + Math.sin(around) * radius * 1.25 };
    const crowded = BLOOMS.some(
      (other) => other[2] !== x && distance(other[2] - root.x, other[3] - root.y) < other[4] + 130,
    );
    if (crowded) continue;
    drawSprig(ctx, {
      ...root,
      angle: around + 2.1,
      length: 250,
      colors: pickRandom([SAGE, GREENS[3]]),
      exposure: 1.1,
    });
  }
  drawOverlay(ctx, "multiply", (x, y) =>
    mix([255, 253, 246], [165, 172, 198], smoothstep(0.5, 1.6, distance(x / 1200 - 0.92, y / 750 - 0.9))),
  );
  return ctx.canvas;
}
