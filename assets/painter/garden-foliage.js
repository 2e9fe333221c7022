// Leaves, ferns and berries for the garden.

import {
  gaussian,
  mix,
  noise,
  parsePalette,
  pickRandom,
  random,
  randomBoolean,
  sampleRamp,
  scaleColor,
  smoothstep,
  strokeLine,
  TAU,
} from "./graphics.js";
import { drawBead, drawBlade } from "./relief.js";

export const GREENS = [
  "#06302c #126650 #7cc596",
  "#0e3318 #35792e #b9d772",
  "#082c38 #1a6c72 #8fd0c4",
  "#0b3524 #1f7a48 #a3d68a",
].map(parsePalette);
const WINE = parsePalette("#1d1428 #284a40 #f0628e");

export function drawLeaf(ctx, shape) {
  const { length, breadth, colors, veins = 9, split = false, striped = false } = shape;
  const grain = random(0, 200);
  const roll = random(-0.3, 0.3);
  const outline = (u) =>
    Math.max(0, Math.sin(Math.PI * u ** 0.72)) ** (split ? 0.55 : 0.8) *
    (1 - 0.45 * smoothstep(0.65, 1, u)) *
    (1 + 0.025 * noise(u * 14, grain));
  drawBlade(
    ctx,
    { gloss: 0.17, lift: 6 + length * 0.06, shadow: "#01060acc", ...shape },
    outline,
    (u, v, offset) => {
      const out = Math.abs(offset);
      const along = u * length;
      const sweep = (out / length) * (split ? u * 1.5 - 0.2 : 0.55 + (0.5 * out) / breadth);
      const phase =
        (u - sweep) * veins + (offset > 0 ? 0.4 : 0) + 0.1 * noise(along / 50 + grain, offset / 50);
      const between = Math.abs(phase - Math.round(phase)) * 2;
      const vein = gaussian((between * length) / veins / (4.6 - Math.abs(v) * 2.6));
      const midrib = gaussian(out / (0.9 + length * 0.008 * (1 - u)));
      const netting = gaussian(noise(along / 13 + grain, offset / 13) * 7);
      let color = sampleRamp(
        colors,
        0.3 + 0.16 * noise(along / 110 + grain, offset / 70) + u * 0.16 + netting * 0.06,
      );
      if (striped)
        color = mix(
          scaleColor(color, 0.7),
          colors[2],
          smoothstep(0.45, 0.65, between + v * v * 0.25) * smoothstep(1, 0.8, Math.abs(v)) * 0.6,
        );
      color = mix(
        color,
        colors[2],
        Math.max(vein * 0.6, midrib * 0.9, smoothstep(0.93, 1, Math.abs(v)) * 0.4),
      );
      const quilt = (between * (2 - between) * length * 0.075 * smoothstep(0, 25, out)) / veins;
      const slit = smoothstep(0.3, 1.5, out / breadth) ** 0.5 * 0.55;
      return {
        color,
        height:
          out * (0.45 - (0.4 * out) / breadth) +
          offset * roll +
          quilt +
          length * 0.08 * Math.sin(u * 3.6) -
          netting * 0.14,
        cover: split && slit > 0 ? ((1 - between - slit) * length) / veins / 2 + 0.5 : 1,
      };
    },
  );
}

/** Draws a curving stalk and calls `grow` at each node, from the root (t = 0) to the tip. */
export function drawStalk(ctx, { x, y, angle, length, colors, exposure = 1 }, nodes, grow) {
  const curl = random(0.5, 1.2) * pickRandom([-1, 1]);
  const path = [{ x, y, angle, t: 0 }];
  for (let i = 1; i < nodes; i++) {
    const last = path[i - 1];
    path.push({
      x: last.x + (Math.cos(last.angle) * length) / nodes,
      y: last.y + (Math.sin(last.angle) * length) / nodes,
      angle: last.angle + curl / nodes,
      t: i / nodes,
    });
  }
  strokeLine(
    ctx,
    scaleColor(sampleRamp(colors, 0.65), exposure),
    3.5,
    path.flatMap((node) => [node.x, node.y]),
  );
  path.forEach(grow);
}

export function drawFern(ctx, shape) {
  const { colors, exposure } = shape;
  drawStalk(ctx, shape, 30, (node) => {
    const length = shape.length * 0.21 * Math.sin(Math.PI * (0.2 + node.t * 0.78)) + 4;
    const outline = (u) =>
      (1 - u) ** 0.6 * smoothstep(0, 0.06, u) * (0.5 + 0.5 * Math.abs(Math.sin((u * length) / 3.2)));
    for (const side of [-1, 1]) {
      const angle = node.angle + side * random(1.05, 1.2);
      drawBlade(
        ctx,
        { ...node, angle, length, breadth: 3 + length * 0.085, bend: -side * 0.16, exposure, lift: 8 },
        outline,
        (u, _, offset) => ({
          color: sampleRamp(colors, 0.45 + u * 0.25 + node.t * 0.15 + gaussian(offset) * 0.2),
          height: -Math.abs(offset) * 0.35,
          cover: 1,
        }),
      );
    }
  });
}

export function drawSprig(ctx, shape) {
  const slender = random(0.17, 0.33);
  drawStalk(ctx, shape, 10, (node, i) => {
    const length = shape.length * 0.27 * (1 - node.t * 0.45);
    drawLeaf(ctx, {
      ...shape,
      ...node,
      angle: node.angle + (i % 2 ? 1 : -1) * random(0.5, 0.95),
      length,
      breadth: length * slender,
      bend: random(-0.15, 0.15),
      veins: 6,
    });
  });
}

export function drawBerries(ctx, shape, color) {
  drawStalk(ctx, shape, 13, (node) => {
    if (node.t < 0.3) return;
    for (let i = 0; i < 2; i++) {
      const [x, y] = [node.x + random(-30, 30), node.y + random(-30, 30)];
      strokeLine(ctx, shape.colors[1], 2, [node.x, node.y, x, y]);
      drawBead(ctx, { x, y, radius: random(8, 14), color: scaleColor(color, random(0.75, 1.1)) });
    }
  });
}

export function drawFoliage(ctx, columns, rows, exposure, size) {
  const spots = Array.from({ length: columns * rows }, (_, i) => ({
    x: (((i % columns) + random()) / columns) * (ctx.canvas.width + 200) - 100,
    y: ((Math.floor(i / columns) + random()) / rows) * (ctx.canvas.height + 200) - 100,
    depth: random(),
  })).sort((a, b) => a.depth - b.depth);
  for (const spot of spots) {
    const length = size * random(0.8, 1.25);
    const angle = random(0, TAU);
    const [x, y] = [spot.x - (Math.cos(angle) * length) / 2, spot.y - (Math.sin(angle) * length) / 2];
    const shape = { x, y, angle, length, exposure, colors: pickRandom(GREENS), bend: random(-0.2, 0.2) };
    pickRandom([
      () => drawLeaf(ctx, { ...shape, breadth: length * 0.43, split: true, veins: 7, bend: shape.bend / 3 }),
      () => drawLeaf(ctx, { ...shape, breadth: length * 0.23, striped: true, veins: 13 }),
      () =>
        drawLeaf(ctx, { ...shape, breadth: length * 0.26, colors: randomBoolean(0.4) ? WINE : shape.colors }),
      () => drawFern(ctx, { ...shape, length: length * 1.35 }),
      () => drawSprig(ctx, shape),
    ])();
  }
}
