// The stone waterfront and its lights.
import {
  createGradient,
  drawGlow,
  fillEllipse,
  fillPolygon,
  fillRect,
  mix,
  parseHex,
  parsePalette,
  pickRandom,
  random,
  scaleColor,
  smoothstep,
  strokeLine,
} from "./graphics.js";

export const WATERLINE = 1040;
const [LAMP, FLAME, IRON] = parsePalette("#ff9c38 #ffe6a0 #1e1628");
const COATS = parsePalette("#563e16 #4c1c20 #1f3c3a #2b384a #58514a");

export function drawLamp(ctx, x, y, size) {
  drawGlow(ctx, LAMP, x, y, size * 17, 0.7);
  drawGlow(ctx, FLAME, x, y, size * 4, 1);
  fillEllipse(ctx, "#fffbe4", x, y, size);
}

export function drawMasonry(ctx, left, right, top, bottom) {
  fillRect(ctx, "#221a30", left, top, right - left, bottom - top);
  for (let y = top; y < bottom - 3; y += 7.2) {
    for (let x = left, width = 0; x < right; x += width) {
      width = Math.min(random(11, 24), right - x + 1);
      fillRect(
        ctx,
        scaleColor(
          mix(parseHex("#8c6464"), parseHex("#242038"), (y - top) / (bottom - top)),
          random(0.75, 1.15),
        ),
        x,
        y,
        width - 1,
        6.2,
      );
    }
  }
  fillRect(ctx, "#d89c78", left - 2, top - 1, right - left + 4, 2.5);
}

export function drawPromenade(ctx, left, right, y) {
  for (let x = left; x < right; x += 118) {
    strokeLine(ctx, IRON, 2, [x, y, x, y - 48]);
    drawLamp(ctx, x, y - 50, 3.6);
    drawGlow(ctx, LAMP, x, y + 6, 60, 0.5);
    for (let t = 0.08; t < 0.95 && x + 118 < right; t += 0.085)
      drawLamp(ctx, x + t * 118, y - 46 + Math.sin(t * Math.PI) * 13, 1.1);
    for (let i = 0; i < 3; i++) {
      const [offset, tall] = [x + random(0, 70), random(14, 18)];
      strokeLine(ctx, IRON, 1.5, [offset - 2, y, offset, y - tall / 2, offset + 2, y]);
      fillEllipse(ctx, pickRandom(COATS), offset, y - tall * 0.6, 2.7, tall * 0.28);
      fillEllipse(ctx, IRON, offset, y - tall, 2);
    }
  }
}

export function drawLighthouse(ctx, x, base) {
  drawMasonry(ctx, 0, x + 70, base, WATERLINE);
  for (let i = 0; i < 70; i++) {
    const [rockX, size] = [random(0, x + 110), random(7, 16)];
    const y = WATERLINE - random(0, 10) * smoothstep(x + 120, x + 60, rockX);
    fillPolygon(
      ctx,
      createGradient(ctx, [rockX + size, y - size, rockX, y], ["#b87468", "#3c2c48", "#201a34"]),
      [
        rockX - size,
        y + 2,
        rockX - size * 0.6,
        y - size * 0.7,
        rockX + size * 0.3,
        y - size,
        rockX + size,
        y - size * 0.3,
        rockX + size,
        y + 2,
      ],
    );
  }
  const top = base - 230;
  const rounded = (color) =>
    createGradient(
      ctx,
      [x - 30, 0, x + 30, 0],
      [
        scaleColor(color, 0.5),
        scaleColor(color, 0.56),
        scaleColor(color, 0.7),
        mix(color, parseHex("#ffc080"), 0.6),
      ],
    );
  for (let band = 0; band < 5; band++) {
    const [upper, lower, y] = [18 + band * 2.6, 20.6 + band * 2.6, top + band * 46];
    fillPolygon(ctx, rounded(parseHex(band % 2 ? "#e04050" : "#f8d8ec")), [
      x - upper,
      y,
      x + upper,
      y,
      x + lower,
      y + 46,
      x - lower,
      y + 46,
    ]);
    if (band % 2 === 0) fillRect(ctx, "#ffd488", x - 3, y + 20, 6, band === 4 ? 26 : 12);
  }
  fillPolygon(ctx, IRON, [x - 28, top - 3, x + 28, top - 3, x + 18, top + 8, x - 18, top + 8]);
  fillRect(ctx, "#ffd890", x - 13, top - 36, 26, 33);
  for (let bar = -27; bar <= 27; bar += 6) fillRect(ctx, IRON, x + bar - 0.5, top - 15, 1, 13);
  fillRect(ctx, IRON, x - 28, top - 16, 56, 1.4);
  fillPolygon(ctx, "#582844", [
    x - 19,
    top - 35,
    x - 9,
    top - 48,
    x - 1,
    top - 53,
    x,
    top - 68,
    x + 1,
    top - 53,
    x + 9,
    top - 48,
    x + 19,
    top - 35,
  ]);
  drawLamp(ctx, x, top - 24, 7);
  drawPromenade(ctx, 30, x - 30, base);
}
