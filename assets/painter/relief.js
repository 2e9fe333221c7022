// Lit, shadow-casting shapes for the images seen from above.
import {
  clamp,
  distance,
  drawWithState,
  fillEllipse,
  gaussian,
  lerp,
  mix,
  multiplyColors,
  noise,
  random,
  renderPixels,
  sampleRamp,
  scaleColor,
  smoothstep,
  TAU,
} from "./graphics.js";

const LIGHT = { angle: -2.25, across: 0.66, up: 0.75 };

/**
 * Shades a height field and draws it on the image. `surface(x, y)` works in the shape's own
 * coordinates and returns { color, height, cover }, or undefined outside the shape.
 */
export function drawHeightField(
  ctx,
  { x, y, angle = 0, gloss = 0.1, lift = 10, shadow = "#000a", exposure = 1, translucent = false },
  bounds,
  surface,
) {
  const [left, top, right, bottom] = bounds.map(Math.round);
  const width = right - left + 1;
  const lightX = Math.cos(LIGHT.angle - angle) * LIGHT.across;
  const lightY = Math.sin(LIGHT.angle - angle) * LIGHT.across;
  const heightsAbove = new Float32Array(width + 1).fill(Number.NaN);
  const sprite = renderPixels(width, bottom - top + 1, (column, row) => {
    const point = surface(column + left, row + top);
    const height = point ? point.height : Number.NaN;
    // At the outline there is no neighbor to compare with, so the slope falls back to flat.
    const slopeX = height - heightsAbove[column] || 0;
    const slopeY = height - heightsAbove[column + 1] || 0;
    heightsAbove[column + 1] = height;
    if (!point || point.cover <= 0) return;
    const length = Math.sqrt(slopeX * slopeX + slopeY * slopeY + 1);
    const facing = Math.max(0, (LIGHT.up - slopeX * lightX - slopeY * lightY) / length);
    const mirroring = (LIGHT.up + 1 - slopeX * lightX - slopeY * lightY) / length / 1.871;
    const shine = Math.max(0, 1 - (1 - mirroring) * 14) ** 4 * gloss * 255 * exposure;
    const light = (translucent ? 0.72 + facing * 0.36 : 0.4 + facing * 0.76) * exposure;
    // Light that has passed through a petal picks up its color, so shade is richer, not grayer.
    const color = translucent
      ? mix(point.color, multiplyColors(point.color, point.color), clamp(1.5 - facing * 1.8))
      : point.color;
    return [
      color[0] * light + shine * 0.9,
      color[1] * light + shine,
      color[2] * light + shine * 0.9,
      clamp(point.cover) * 255,
    ];
  });
  const cast = {
    shadowColor: shadow,
    shadowBlur: lift * 1.3,
    shadowOffsetX: lift * 0.5,
    shadowOffsetY: lift * 0.65,
  };
  drawWithState(ctx, lift ? cast : {}, () => {
    ctx.translate(x, y);
    ctx.rotate(angle);
    ctx.drawImage(sprite, left, top);
  });
}

/** A curved leaf or petal growing from its origin; `skin` gets u (0 to 1) along and v (-1 to 1) across. */
export function drawBlade(ctx, shape, outline, skin) {
  const { length, breadth, bend = 0 } = shape;
  const sway = bend * length;
  const extent = breadth * 1.15 + 3;
  const bounds = [0, Math.min(0, sway) - extent, length, Math.max(0, sway) + extent];
  const halfWidths = Array.from(
    { length: Math.ceil(length) + 2 },
    (_, x) => breadth * outline(clamp(x / length)),
  );
  drawHeightField(ctx, shape, bounds, (x, y) => {
    const u = x / length;
    const offset = y - sway * u * u;
    const flare = distance(1, halfWidths[x + 1] - halfWidths[x]);
    const cover = (halfWidths[x] - Math.abs(offset)) / flare;
    if (cover < -1 || halfWidths[x] < 0.01) return;
    const point = skin(u, offset / (halfWidths[x] + 1), offset);
    point.cover = Math.min(point.cover, cover);
    return point;
  });
}

export function drawPetal(ctx, shape) {
  const { length, breadth, colors, point = 0.6, cup = 0.45, ruffle = 0, tone = 0 } = shape;
  const grain = random(0, 200);
  const outline = (u) => Math.max(0, Math.sin(Math.PI * u ** lerp(1.9, 0.7, point))) ** point;
  drawBlade(ctx, { gloss: 0.04, translucent: true, ...shape }, outline, (u, v, offset) => {
    const fan = offset / (u * length + length * 0.25);
    const streak = noise(fan * length * 0.3 + grain, u * 1.5);
    const fold = noise(fan * 6 + grain, u * 1.2 + grain);
    const radius = distance(u, (offset / length) * 0.6);
    const rim = smoothstep(0.72, 1, Math.abs(v));
    const frill = 1 - ruffle * (0.09 + 0.09 * fold + 0.02 * noise(fan * 15, grain));
    return {
      color: sampleRamp(colors, radius * 0.85 + streak * 0.05 + rim * 0.17 * u + tone),
      height:
        breadth * cup * (offset / breadth) ** 2 +
        length * 0.16 * (u - 0.5) ** 2 +
        fold * u * length * (0.008 + ruffle * 0.035) +
        streak * 0.22,
      cover: ruffle ? (frill - radius) * length : 1,
    };
  });
}

/** Rings of petals, outermost first. Inner rings shift along `lean`, so the bloom looks tilted. */
export function drawRosette(ctx, flower) {
  const {
    x,
    y,
    radius,
    rings,
    count,
    slender,
    innermost,
    lean = random(0, TAU),
    deepen = 0,
    loose = 0,
  } = flower;
  const tilt = flower.tilt ?? 0.2;
  let heart = { x, y };
  for (let ring = 0; ring < rings; ring++) {
    const inward = ring / Math.max(1, rings - 1);
    const extent = radius * lerp(1, innermost, inward);
    const petals = Math.round(count * lerp(1, 0.62, inward));
    const rotation = random(0, TAU);
    const shift = inward * radius * tilt;
    heart = { x: x + Math.cos(lean) * shift, y: y + Math.sin(lean) * shift };
    // Alternate petals go on top, which avoids the look of a pinwheel.
    const order = Array.from({ length: petals }, (_, i) => i).sort((a, b) => (a % 2) - (b % 2));
    for (const i of order) {
      const angle = rotation + ((i + random(-0.18, 0.18)) / petals) * TAU;
      const length =
        extent * random(0.9 - loose, 1.06 + loose * 0.4) * (1 - tilt * 0.8 * Math.sin(angle - lean) ** 2);
      drawPetal(ctx, {
        ...flower,
        ...heart,
        angle,
        length,
        breadth: length * slender,
        bend: random(-0.08 - loose, 0.08 + loose),
        tone: random(-0.04, 0.04 + loose) - inward * deepen,
        lift: 3 + extent * 0.055,
      });
    }
  }
  return heart;
}

export function drawStamens(ctx, { x, y }, radius, filament, pollen) {
  for (let i = 0; i < radius * 4; i++) {
    const angle = random(0, TAU);
    const extent = radius * lerp(1, 0.4, i / (radius * 4)) * random(0.85, 1.1);
    const [dx, dy] = [Math.cos(angle) * extent, Math.sin(angle) * extent];
    fillEllipse(ctx, scaleColor(filament, random(0.7, 1.1)), x + dx / 2, y + dy / 2, extent / 2, 1.1, angle);
    fillEllipse(ctx, scaleColor(filament, 0.5), x + dx + 1, y + dy + 1.5, 3.8, 2, angle);
    fillEllipse(
      ctx,
      scaleColor(pollen, random(0.8, 1.15)),
      x + dx,
      y + dy,
      3.6,
      1.8,
      angle + random(-0.5, 0.5),
    );
  }
}

/** A berry, bud or droplet. */
export function drawBead(ctx, shape) {
  const { radius, color, opacity = 1 } = shape;
  const edge = radius + 2;
  drawHeightField(ctx, { gloss: 0.55, lift: radius * 0.6, ...shape }, [-edge, -edge, edge, edge], (x, y) => {
    const out = distance(x, y);
    const bounce = gaussian(x / radius - 0.4, y / radius - 0.5) * 0.3;
    return {
      color: mix(color, scaleColor(color, 1.8), bounce),
      height: Math.sqrt(Math.max(0, radius * radius - out * out)),
      cover: Math.min(opacity, radius - out),
    };
  });
}
