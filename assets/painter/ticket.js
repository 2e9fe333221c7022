// The two layers of a scratch card: gold foil, and the prize under it.

import { paint as paintGarden } from "./garden.js";
import {
  createLayer,
  drawWithState,
  fillEllipse,
  gaussian,
  noise,
  parsePalette,
  renderPixels,
  sampleRamp,
  scaleColor,
} from "./graphics.js";

const WIDTH = 1280;
const HEIGHT = 800;
const GOLD = parsePalette("#9c6c24 #d8aa4c #f8e6a8");

function drawText(ctx, fillStyle, font, text, y) {
  drawWithState(ctx, { fillStyle, font: `${font} P052, Palatino, Georgia, serif`, textAlign: "center" }, () =>
    ctx.fillText(text, WIDTH / 2, y),
  );
}

function renderFoil() {
  const ctx = createLayer(WIDTH, HEIGHT);
  const metal = renderPixels(WIDTH, HEIGHT, (x, y) => {
    const [dx, dy] = [x - WIDTH / 2, y - HEIGHT / 2];
    const sheen =
      0.25 + 0.65 * gaussian((dx + dy * 0.8 + 170) / 330) + 0.35 * gaussian((dx + dy * 0.8 - 620) / 170);
    const engraving = Math.sin(Math.hypot(dx, dy) * 0.42 + 2.4 * Math.sin(Math.atan2(dy, dx) * 28));
    return scaleColor(sampleRamp(GOLD, sheen + 0.06 * noise(x / 90, y / 1.2)), 1 + 0.035 * engraving);
  });
  ctx.drawImage(metal, 0, 0);
  drawWithState(ctx, { strokeStyle: "#5c3c10", lineWidth: 3 }, () =>
    ctx.strokeRect(36, 36, WIDTH - 72, HEIGHT - 72),
  );
  drawText(ctx, "#fff6d0", "italic 150px", "Scratch here", 448);
  drawText(ctx, "#4c300c", "italic 150px", "Scratch here", 445);
  return ctx.canvas;
}

function renderPrize() {
  const ctx = createLayer(WIDTH, HEIGHT);
  ctx.drawImage(paintGarden(), 0, 0, WIDTH, HEIGHT);
  fillEllipse(ctx, "#fbf4e6", WIDTH / 2, HEIGHT / 2, 270);
  drawText(ctx, "#b02c3c", "bold 210px", "20%", 440);
  drawText(ctx, "#20382c", "italic 52px", "off every bouquet", 525);
  return ctx.canvas;
}

export const paint = () => ({ "ticket-foil": renderFoil(), "ticket-prize": renderPrize() });
