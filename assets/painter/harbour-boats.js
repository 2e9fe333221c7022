// The boats in the harbour.

import {
  createGradient,
  drawGlow,
  drawWithState,
  fillEllipse,
  fillPolygon,
  fillRect,
  lerp,
  parseHex,
  random,
  scaleColor,
  setSeed,
  strokeLine,
} from "./graphics.js";
import { drawLamp } from "./harbour-quay.js";

const RIGGING = "#241a34";

// Boats are drawn 200 units long, bow to the right, with the waterline at y = 0.
function drawHull(ctx, color, freeboard) {
  const sheerAt = (t) => -freeboard * (0.8 + 1.7 * (t - 0.36) ** 2);
  const strake = (drop) =>
    Array.from({ length: 25 }, (_, i) => [
      lerp(-100 + 9 * drop ** 2, 100 - 20 * drop ** 2, i / 24),
      sheerAt(i / 24) * (1 - drop),
    ]);
  const band = (paint, from, to) =>
    fillPolygon(ctx, paint, [...strake(from), ...strake(to).reverse()].flat());
  const curved = (base, gain) =>
    createGradient(
      ctx,
      [-100, 0, 100, 0],
      [0.5, 0.72, 0.9, 1, 0.7].map((light) => scaleColor(base, light * gain)),
    );
  for (let plank = 0; plank < 7; plank++) {
    band(
      curved(plank === 1 ? parseHex("#f4dcd0") : color, 1.05 - plank * 0.085),
      plank / 7,
      Math.min(1, (plank + 1.2) / 7),
    );
    strokeLine(ctx, "#140c2448", 0.4, strake(plank / 7).flat());
  }
  band("#161228", 0.92, 1);
  strokeLine(ctx, "#5c3030", 2.4, strake(0).flat());
  strokeLine(ctx, "#ffbc80", 0.8, strake(-0.05).flat());
  for (const t of [0.2, 0.42, 0.64]) {
    const x = t * 200 - 100;
    strokeLine(ctx, "#d0a888", 0.5, [x, sheerAt(t), x, sheerAt(t) + 6]);
    fillEllipse(
      ctx,
      createGradient(ctx, [x - 2, 0, x + 2, 0], ["#80485c", "#ffb888"]),
      x,
      sheerAt(t) + 9,
      2,
      4.2,
    );
  }
}

function drawMast(ctx, x, height, deck) {
  for (const foot of [-98, x - 13, x + 11, 98])
    strokeLine(ctx, `${RIGGING}cc`, 0.55, [x, -height + 4, foot, Math.abs(foot) > 90 ? deck * 1.3 : deck]);
  strokeLine(ctx, RIGGING, 2.4, [x, deck + 8, x, -height]);
  strokeLine(ctx, "#f8b078", 0.8, [x + 0.9, deck, x + 0.9, -height]);
  for (const t of [0.48, 0.74]) strokeLine(ctx, RIGGING, 1, [x - 11, -height * t, x + 11, -height * t]);
  fillPolygon(ctx, "#d84048", [x, -height + 2, x - 16, -height + 6, x, -height + 8]);
  drawLamp(ctx, x, -height - 1, 1.1);
}

function drawCabin(ctx, left, width, top, paneHeight) {
  fillPolygon(ctx, createGradient(ctx, [left, 0, left + width, 0], ["#504870", "#907890", "#dca890"]), [
    left,
    -10,
    left,
    top,
    left + width - 4,
    top,
    left + width + 2,
    -10,
  ]);
  fillRect(ctx, "#28183855", left, top, width - 4, 3);
  fillRect(ctx, "#4c2c3c", left - 3, top - 2, width + 3, 2.4);
  fillRect(ctx, "#ffbc80", left - 3, top - 2.4, width + 3, 0.7);
  for (let x = left + 5; x < left + width - 12; x += 12) {
    fillRect(ctx, "#583030", x - 0.8, top + 3.2, 9.6, paneHeight + 1.6);
    fillRect(
      ctx,
      createGradient(ctx, [0, top + 4, 0, top + 4 + paneHeight], ["#ffb44c", "#fff0b8"]),
      x,
      top + 4,
      8,
      paneHeight,
    );
    drawGlow(ctx, parseHex("#ff9c38"), x + 4, top + 7, 20, 0.45);
  }
}

function drawFestoon(ctx, fromX, fromY, toX, toY) {
  const bulbs = Array.from({ length: 15 }, (_, i) => [
    lerp(fromX, toX, i / 14),
    lerp(fromY, toY, i / 14) + 9 * Math.sin((i / 14) * Math.PI),
  ]);
  strokeLine(ctx, RIGGING, 0.4, bulbs.flat());
  for (const [x, y] of bulbs) drawLamp(ctx, x, y + 1, 0.85);
}

const FITTINGS = {
  dinghy(ctx) {
    fillPolygon(ctx, "#6c4040", [-97, -24, -60, -29, 40, -30, 98, -35, 60, -12, -80, -12]);
    for (let x = -70; x < 70; x += 14) strokeLine(ctx, "#34202c", 1.4, [x, -29, x - 2, -14]);
    strokeLine(ctx, "#d89868", 1.6, [-98, -25, -60, -29, 40, -30, 98, -36]);
    strokeLine(ctx, "#c8946c", 2, [-10, -18, -78, -42]);
    strokeLine(ctx, RIGGING, 1.4, [80, -25, 82, -62, 72, -62, 72, -56]);
    drawLamp(ctx, 72, -53, 3);
  },
  yacht(ctx) {
    drawMast(ctx, 14, 285, -18);
    drawCabin(ctx, -42, 78, -30, 4);
    strokeLine(ctx, RIGGING, 2, [14, -42, -78, -45]);
    fillPolygon(
      ctx,
      createGradient(ctx, [0, -56, 0, -43], ["#ffd4a8", "#b890a0", "#605078"]),
      [13, -64, 4, -55, -30, -52, -75, -49, -76, -45, 13, -43],
    );
    for (let x = -66; x < 8; x += 12) strokeLine(ctx, RIGGING, 0.6, [x, -43, x + 1, -52 - x / 25]);
    strokeLine(ctx, "#dcb0a8", 1.6, [96, -32, 20, -262]);
    for (let x = -96; x < 100; x += 19)
      strokeLine(ctx, RIGGING, 0.6, [x, -14, x, -27 - (x + 28) ** 2 / 1700]);
    strokeLine(ctx, RIGGING, 0.5, [-96, -30, -28, -27, 40, -30, 94, -36]);
  },
  trawler(ctx) {
    drawMast(ctx, 26, 150, -22);
    strokeLine(ctx, RIGGING, 1.8, [26, -36, -20, -104, 26, -140]);
    fillRect(ctx, "#302440", -54, -80, 7, 20);
    fillRect(ctx, "#d89040", -54, -76, 7, 4);
    drawCabin(ctx, -64, 56, -62, 12);
    for (let plank = -62; plank < -10; plank += 4) fillRect(ctx, "#28183824", plank, -44, 0.5, 30);
    fillRect(ctx, "#5c3438", -59, -43, 11, 30);
    fillEllipse(ctx, "#ffd488", -53.5, -37, 2.4);
    fillEllipse(ctx, "#d84830", -36, -34, 6);
    fillEllipse(ctx, "#a890a4", -36, -34, 3.3);
    for (let i = 0; i < 5; i++)
      fillRect(ctx, scaleColor(parseHex("#b87850"), random(0.5, 1)), 2 + i * 13, -random(29, 39), 12, 20);
    for (let i = 0; i < 9; i++)
      fillEllipse(
        ctx,
        scaleColor(parseHex("#f87840"), random(0.6, 1)),
        random(-92, -70),
        random(-34, -26),
        3.2,
      );
    drawFestoon(ctx, 26, -146, 99, -42);
    drawFestoon(ctx, 26, -146, -98, -32);
  },
  sailing(ctx) {
    fillPolygon(ctx, "#8c5068", [10, -290, 10, -34, -90, -38, -52, -170]);
    fillPolygon(ctx, "#b86870", [18, -260, 100, -30, 20, -36]);
  },
};

export function drawBoat(ctx, [x, y, length, heading, color, kind], flip) {
  drawWithState(ctx, {}, () => {
    // A boat and its reflection must use the same random sequence.
    setSeed(x);
    ctx.translate(x, y);
    ctx.scale((heading * length) / 200, (flip * length) / 200);
    FITTINGS[kind](ctx);
    drawHull(ctx, parseHex(color), kind === "yacht" ? 19 : 26);
  });
}
