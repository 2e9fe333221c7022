// Helpers shared by the images. Colors are [red, green, blue, alpha?], each 0 to 255.
export const TAU = Math.PI * 2;

let state = 1;
export function setSeed(value) {
  state = value;
}
export function random(low = 0, high = 1) {
  state = (Math.imul(state, 1664525) + 1013904223) | 0;
  const scrambled = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d);
  return low + ((high - low) * ((scrambled ^ (scrambled >>> 13)) >>> 0)) / 2 ** 32;
}
export const randomBoolean = (probability) => random() < probability;
export const pickRandom = (choices) => choices[Math.floor(random(0, choices.length))];

export const clamp = (value, low = 0, high = 1) => Math.max(low, Math.min(high, value));
export const lerp = (from, to, t) => from + (to - from) * t;
export const gaussian = (x, y = 0) => Math.exp(-x * x - y * y);
export const distance = (x, y) => Math.sqrt(x * x + y * y);
export function smoothstep(from, to, value) {
  const t = clamp((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

const gradients = Float32Array.from({ length: 1 << 17 }, () => random(-1.7, 1.7));
function dotGradient(column, row, dx, dy) {
  const offset = (((row & 255) << 8) | (column & 255)) << 1;
  return gradients[offset] * dx + gradients[offset + 1] * dy;
}
/** Gradient noise, roughly -1 to 1. */
export function noise(x, y) {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const dx = x - column;
  const dy = y - row;
  const ease = dx * dx * dx * (dx * (dx * 6 - 15) + 10);
  return lerp(
    lerp(dotGradient(column, row, dx, dy), dotGradient(column + 1, row, dx - 1, dy), ease),
    lerp(dotGradient(column, row + 1, dx, dy - 1), dotGradient(column + 1, row + 1, dx - 1, dy - 1), ease),
    dy * dy * dy * (dy * (dy * 6 - 15) + 10),
  );
}
export function fractalNoise(x, y, octaves = 4, roughness = 0.5) {
  let sum = 0;
  for (let octave = 0, scale = 1, weight = 0.7; octave < octaves; octave++) {
    sum += weight * noise(x * scale + octave * 17.3, y * scale + octave * 9.7);
    scale *= 2.07;
    weight *= roughness;
  }
  return sum;
}

export const parseHex = (code) =>
  [1, 3, 5].map((offset) => Number.parseInt(code.slice(offset, offset + 2), 16));
export const parsePalette = (codes) => codes.split(" ").map(parseHex);
export const mix = (a, b, t) => [lerp(a[0], b[0], t), lerp(a[1], b[1], t), lerp(a[2], b[2], t)];
export const scaleColor = (color, gain) => [color[0] * gain, color[1] * gain, color[2] * gain];
export const multiplyColors = (color, light) => color.map((value, i) => (value * light[i]) / 255);
export const toCssColor = ([r, g, b], alpha = 1) => `rgb(${r | 0} ${g | 0} ${b | 0} / ${alpha})`;
export function sampleRamp(colors, t) {
  const position = clamp(t, 0, 0.9999) * (colors.length - 1);
  const index = Math.floor(position);
  return mix(colors[index], colors[index + 1], position - index);
}

export function createLayer(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { willReadFrequently: true });
}
export const readPixels = (ctx) => ctx.getImageData(0, 0, ctx.canvas.width, ctx.canvas.height).data;

/** Returns the bilinearly interpolated color at `x`, `y`, so that displaced edges stay smooth. */
export function sampleBilinear(pixels, width, x, y) {
  const column = clamp(x, 0, width - 2);
  const row = clamp(y, 0, pixels.length / 4 / width - 2);
  const offset = (Math.floor(row) * width + Math.floor(column)) * 4;
  const across = (i) => lerp(pixels[i], pixels[i + 4], column % 1);
  return [offset, offset + 1, offset + 2].map((i) => lerp(across(i), across(i + width * 4), row % 1));
}

/** Returns a canvas filled by `colorAt(x, y)`, which may return undefined to leave a pixel transparent. */
export function renderPixels(width, height, colorAt) {
  const ctx = createLayer(width, height);
  const image = ctx.createImageData(width, height);
  const { data } = image;
  for (let y = 0, offset = 0; y < height; y++) {
    for (let x = 0; x < width; x++, offset += 4) {
      const color = colorAt(x, y);
      if (!color) continue;
      data[offset] = color[0];
      data[offset + 1] = color[1];
      data[offset + 2] = color[2];
      data[offset + 3] = color.length > 3 ? color[3] : 255;
    }
  }
  ctx.putImageData(image, 0, 0);
  return ctx.canvas;
}

/** Composites a low-frequency overlay on the whole image. It is rendered at a third of the size, for speed. */
export function drawOverlay(ctx, blend, colorAt) {
  const { width, height } = ctx.canvas;
  const soft = renderPixels(Math.ceil(width / 3), Math.ceil(height / 3), (x, y) => colorAt(x * 3, y * 3));
  drawWithState(ctx, { globalCompositeOperation: blend }, () => ctx.drawImage(soft, 0, 0, width, height));
}

export function drawWithState(ctx, settings, draw) {
  ctx.save();
  Object.assign(ctx, settings);
  draw();
  ctx.restore();
}
const toCanvasStyle = (paint) => (Array.isArray(paint) ? toCssColor(paint) : paint);
function tracePath(ctx, points) {
  ctx.beginPath();
  for (let i = 0; i < points.length; i += 2) ctx.lineTo(points[i], points[i + 1]);
}
export function fillPolygon(ctx, paint, points) {
  tracePath(ctx, points);
  ctx.fillStyle = toCanvasStyle(paint);
  ctx.fill();
}
export function strokeLine(ctx, paint, width, points) {
  tracePath(ctx, points);
  ctx.strokeStyle = toCanvasStyle(paint);
  ctx.lineWidth = width;
  ctx.stroke();
}
export function fillRect(ctx, paint, x, y, width, height) {
  ctx.fillStyle = toCanvasStyle(paint);
  ctx.fillRect(x, y, width, height);
}
export function fillEllipse(ctx, paint, x, y, radiusX, radiusY = radiusX, angle = 0) {
  ctx.beginPath();
  ctx.ellipse(x, y, radiusX, radiusY, angle, 0, TAU);
  ctx.fillStyle = toCanvasStyle(paint);
  ctx.fill();
}
export function createGradient(ctx, ends, paints) {
  const result = ctx.createLinearGradient(...ends);
  for (const [i, paint] of paints.entries())
    result.addColorStop(i / (paints.length - 1), toCanvasStyle(paint));
  return result;
}
export function drawGlow(ctx, color, x, y, radius, strength, blend = "screen") {
  const light = ctx.createRadialGradient(x, y, 0, x, y, radius);
  for (let i = 0; i <= 8; i++) light.addColorStop(i / 8, toCssColor(color, strength * (1 - i / 8) ** 2.5));
  drawWithState(ctx, { globalCompositeOperation: blend }, () => fillEllipse(ctx, light, x, y, radius));
}
export function drawBird(ctx, paint, x, y, span) {
  for (const side of [-1, 1]) {
    const lift = random(0.1, 0.6) * span;
    const elbow = x + side * span * 0.42;
    fillPolygon(ctx, paint, [
      x,
      y - span * 0.05,
      elbow,
      y - lift * 0.6 - span * 0.2,
      x + side * span,
      y - lift,
      elbow,
      y - lift * 0.6,
      x,
      y + span * 0.16,
    ]);
  }
}

/** Simulates lens bloom by adding a blurred copy of the brightest pixels. */
export function applyBloom(ctx, radius, strength) {
  const { width, height } = ctx.canvas;
  const bright = createLayer(width / 4, height / 4);
  bright.filter = `brightness(0.62) contrast(6) blur(${radius / 4}px)`;
  bright.drawImage(downscale(ctx.canvas, width / 4), 0, 0);
  drawWithState(ctx, { globalCompositeOperation: "screen", globalAlpha: strength }, () =>
    ctx.drawImage(bright.canvas, 0, 0, width, height),
  );
}

/** A cloud deck seen in perspective, lit from beneath by a low sun. */
export function renderSky(width, horizon, { sun, clear, cloudShade, cloudLight, cover, drift }) {
  const sunlight = parseHex("#ffe9b0");
  const density = (u, v, octaves) =>
    fractalNoise(u + 0.22 * noise(u * 2, v * 2), v + u * 0.25, octaves, 0.6) + 0.3 * noise(u * 0.4, v * 0.5);
  return renderPixels(width, horizon, (x, y) => {
    const low = y / horizon;
    const nearSun = gaussian((x - sun.x) / 1100, (y - sun.y) / 620);
    const depth = 1 / (1.22 - low);
    const u = ((x - sun.x) / 620) * depth + drift;
    const v = depth * 3.4 + drift;
    const thickness = density(u, v, 7) + cover;
    let color = sampleRamp(clear, low * 0.72 + nearSun * 0.28);
    // A higher, finer layer of mackerel cloud keeps detail in the gaps of the main deck.
    const dapple = fractalNoise(u * 13 + v * 4 + noise(u * 5, v * 5), v * 24, 3, 0.6);
    const shoal = fractalNoise(u * 1.1 + 50, v * 2.2 - u * 0.9, 3);
    const wisps = smoothstep(-0.12, 0.75, shoal + dapple * 0.5) * smoothstep(0.85, 0.45, low);
    color = mix(color, sampleRamp(cloudLight, low * 0.8 + nearSun * 0.4), wisps * (0.5 + low * 0.6));
    if (thickness > 0) {
      const facingSun = thickness - cover - density(u - 0.02, v + 0.09, 5);
      const warmth = low * 0.5 + nearSun * 0.5;
      const lit = smoothstep(-0.35, 0.5, facingSun * 1.2 + 0.2 - thickness * 0.5 + dapple * 0.14);
      const cloud = mix(sampleRamp(cloudShade, warmth), sampleRamp(cloudLight, warmth), lit);
      color = mix(
        color,
        cloud,
        smoothstep(0, 0.36, thickness * (1 + dapple * 0.6)) * smoothstep(1.02, 0.8, low) * 0.95,
      );
    }
    const fromSun = distance(x - sun.x, y - sun.y);
    color = mix(color, sunlight, Math.exp(-fromSun / 130));
    return mix(color, [255, 253, 236], smoothstep(sun.radius + 4, sun.radius - 3, fromSun));
  });
}

export function downscale(canvas, width) {
  const small = createLayer(width, Math.round((canvas.height * width) / canvas.width));
  small.imageSmoothingQuality = "high";
  small.drawImage(canvas, 0, 0, width, small.canvas.height);
  return small.canvas;
}

/** Encodes `canvas` as WebP at the highest quality that fits in `maxBytes`. */
export function encodeWebp(canvas, maxBytes) {
  for (let quality = 94; quality > 0; quality -= 3) {
    const base64 = canvas.toDataURL("image/webp", quality / 100).split(",")[1];
    if (base64.length * 0.75 <= maxBytes) return { base64, quality };
  }
  throw new Error(`The image does not fit in ${maxBytes} bytes.`);
}
