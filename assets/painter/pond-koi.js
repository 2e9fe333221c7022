// The fish in the pond.

import {
  clamp,
  distance,
  fractalNoise,
  gaussian,
  lerp,
  mix,
  noise,
  parseHex,
  random,
  scaleColor,
  smoothstep,
  TAU,
} from "./graphics.js";
import { drawBlade } from "./relief.js";

export const PEARL = parseHex("#fff6e8");
export const VERMILION = parseHex("#f8480e");
export const GOLD = parseHex("#ffa81c");
export const INK = parseHex("#1a1e2a");

function drawFin(ctx, shape, tint) {
  const outline = (u) => Math.max(0, Math.sin(Math.PI * (0.04 + 0.96 * u) ** 1.3)) ** 0.8;
  drawBlade(ctx, { ...shape, lift: 0, translucent: true }, outline, (u, v) => {
    const ray = Math.sin(v * 17 + noise(v * 3, u * 3) * 3);
    return {
      color: mix(tint, PEARL, smoothstep(0.1, 0.9, u) * 0.85),
      height: ray * u * 0.35 + 3 * Math.sin(v * 3 + u * 4),
      cover: 1 - u * 0.6 + ray * 0.14 * u + v ** 4 * 0.2,
    };
  });
}

export function drawKoi(ctx, [x, y, angle, size, ground, patch, inked]) {
  const length = size * 0.82;
  const [grain, bend] = [random(0, 200), random(0.24, 0.34) * (angle > 0.5 && angle < 3 ? 1 : -1)];
  const breadth = size * 0.104;
  const dataIndex = (u, across = 0) => {
    const side = bend * length * u * u + across;
    return {
      x: x + Math.cos(angle) * u * length - Math.sin(angle) * side,
      y: y + Math.sin(angle) * u * length + Math.cos(angle) * side,
    };
  };
  for (const side of [-1, 1]) {
    drawFin(
      ctx,
      {
        ...dataIndex(0.22, side * breadth * 0.75),
        angle: angle + side * 0.95,
        length: size * 0.23,
        breadth: size * 0.06,
        bend: -side * 0.45,
      },
      ground,
    );
    drawFin(
      ctx,
      {
        ...dataIndex(0.54, side * breadth * 0.6),
        angle: angle + bend + side * 0.6,
        length: size * 0.15,
        breadth: size * 0.03,
        bend: -side * 0.35,
      },
      ground,
    );
    drawFin(
      ctx,
      {
        ...dataIndex(0.9),
        angle: angle + bend * 1.9 + side * 0.17,
        length: size * (0.36 + side * 0.03),
        breadth: size * 0.06,
        bend: -bend * 0.7 + side * 0.2,
      },
      ground,
    );
  }
  const outline = (u) => Math.sqrt(1 - (1 - clamp(u / 0.28)) ** 2) * lerp(1, 0.14, smoothstep(0.26, 1.06, u));
  drawBlade(
    ctx,
    { x, y, angle, length, breadth, bend, gloss: 0.22, lift: 0, exposure: 1.05 },
    outline,
    (u, v, offset) => {
      const across = Math.asin(clamp(v, -1, 1)) * 3.4;
      const along = u * 36 - Math.abs(Math.sin(across * Math.PI)) * 0.5;
      const scale = ((along % 1) + 1) % 1;
      const scaled = smoothstep(0.18, 0.24, u + v * v * 0.04);
      const blotch =
        fractalNoise(u * 5 + grain, offset / breadth / 1.5, 2) +
        0.16 -
        v * v * 0.3 +
        scale * scaled * 0.06 -
        gaussian(u * 16);
      let color = mix(ground, patch, smoothstep(0, 0.05, blotch));
      if (inked)
        color = mix(
          color,
          INK,
          smoothstep(0.3, 0.35, fractalNoise(u * 9, offset / breadth + grain, 3)) * scaled,
        );
      color = scaleColor(
        color,
        1 -
          scaled * 0.17 * smoothstep(0.5, 1, scale) -
          0.16 * gaussian((u - 0.2 + v * v * 0.04) * 170) * Math.abs(v),
      );
      color = mix(
        color,
        PEARL,
        0.5 * gaussian((offset - 2 * Math.sin(u * 22)) / 2) * gaussian((u - 0.52) * 6),
      );
      color = mix(
        color,
        INK,
        smoothstep(5.5, 3.5, distance((u - 0.085) * length * 0.75, Math.abs(offset) - breadth * 0.58)),
      );
      return {
        color: mix(color, [70, 160, 160], v ** 4 * 0.3),
        height:
          breadth * outline(u) * 0.75 * Math.sqrt(Math.max(0, 1.04 - v * v)) +
          scaled * 0.16 * Math.sin(scale * TAU),
        cover: (1 - u) * 16,
      };
    },
  );
}
