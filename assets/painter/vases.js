// Product images for the examples: three vases, each in two glazes.

import {
  clamp,
  fractalNoise,
  gaussian,
  lerp,
  mix,
  noise,
  parseHex,
  renderPixels,
  scaleColor,
  smoothstep,
} from "./graphics.js";

const WIDTH = 720;
const HEIGHT = 900;
const FOOT = 750;
const TABLE = 640;

// Radii from the lip down to the foot, then the glaze and the wall of each colorway.
const VASES = {
  moon: {
    height: 430,
    radii: [78, 70, 160, 212, 222, 202, 156, 84],
    colorways: ["#ece4d4 #c8694a", "#1f4694 #ecd9b4"],
  },
  reed: {
    height: 600,
    radii: [44, 32, 36, 62, 128, 150, 136, 88],
    colorways: ["#3f7d68 #ead6c4", "#dc9a2c #24484c"],
  },
  fold: {
    height: 500,
    radii: [118, 76, 92, 158, 176, 150, 110, 92],
    colorways: ["#c4502e #b4c4bc", "#f0d8d0 #5c2c44"],
  },
};

/** A Catmull-Rom curve through the radii. */
function getRadius(radii, t) {
  const position = clamp(t, 0, 0.9999) * (radii.length - 1);
  const [i, f] = [Math.floor(position), position % 1];
  const [a, b, c, d] = [-1, 0, 1, 2].map(
    (step) => radii[i + step] ?? 2 * radii[i + Math.max(step - 1, 0)] - radii[i + 1 - Math.max(step - 1, 0)],
  );
  return b + 0.5 * f * (c - a + f * (2 * a - 5 * b + 4 * c - d + f * (3 * (b - c) + d - a)));
}

function getBackgroundColor({ height, radii }, wall, x, y) {
  const dx = x - WIDTH / 2;
  const onTable = smoothstep(TABLE - 2, TABLE + 2, y);
  const light =
    0.86 + 0.2 * gaussian((x - 140) / 520, (y - 240) / 620) + onTable * (0.02 + (y - TABLE) / 2600);
  const contact = gaussian(dx / (radii.at(-1) * 1.15), (y - FOOT - 4) / 22);
  const cast = gaussian(
    (dx - 150) / (Math.max(...radii) * 1.1),
    (y - FOOT + 22 + dx * 0.1) / (height * 0.08),
  );
  return scaleColor(
    wall,
    light * (1 - 0.6 * contact) * (1 - 0.3 * cast * onTable) + 0.008 * noise(x / 1.7, y / 1.7),
  );
}

function renderVase(shape, glaze, wall) {
  const { height, radii } = shape;
  const top = FOOT - height;
  return renderPixels(WIDTH, HEIGHT, (x, y) => {
    const dx = x - WIDTH / 2;
    const behind = getBackgroundColor(shape, wall, x, y);
    const mouth = Math.hypot(dx / radii[0], (y - top) / (radii[0] * 0.13));
    // Seen from a little above, so each ring of the vase sags in the middle.
    const sag = 0.13 * Math.sqrt(Math.max(getRadius(radii, (y - top) / height) ** 2 - dx * dx, 0));
    const t = (y - sag - top) / height;
    const radius = getRadius(radii, t);
    const cover = clamp(radius - Math.abs(dx)) * clamp(t * height + 2) * clamp((1 - t) * height);
    const inside = mix(
      scaleColor(glaze, 0.3 + 0.2 * (dx / radii[0])),
      scaleColor(glaze, 1.05),
      smoothstep(0.78, 0.86, mouth),
    );
    const slope =
      (getRadius(radii, t + 0.01) - getRadius(radii, t - 0.01)) / (0.02 * height) +
      0.025 * Math.sin(t * height * 0.33);
    const across = clamp(dx / radius, -1, 1);
    const [nx, ny, nz] = [across, -slope, Math.sqrt(1 - across * across)].map(
      (part) => part / Math.hypot(1, slope),
    );
    const diffuse = clamp(0.55 - 0.42 * nx - 0.3 * ny + 0.2 * nz);
    const drip = 0.8 + 0.05 * noise(Math.asin(across) * 2.2, 3);
    const speckle =
      1 - 0.3 * smoothstep(0.55, 0.8, noise(x / 2.6, y / 2.6)) + 0.09 * fractalNoise(across * 5, t * 2.5);
    const glazed = smoothstep(drip + 0.003, drip - 0.003, t);
    const body = mix(
      scaleColor(mix(parseHex("#c9a988"), glaze, glazed), speckle * lerp(0.36, 1.12, diffuse)),
      wall,
      0.3 * (1 - nz) ** 2,
    );
    const shine =
      glazed *
      (0.85 * smoothstep(0.3, 0.7, gaussian((nx + 0.48) / 0.12, (ny + 0.22) / 0.26)) +
        0.16 * gaussian((nx + 0.45) / 0.4));
    return mix(
      mix(behind, mix(body, [255, 252, 244], shine * 0.85), cover),
      inside,
      smoothstep(1.02, 0.97, mouth),
    );
  });
}

export function paint() {
  const images = Object.entries(VASES).flatMap(([name, shape]) =>
    shape.colorways.map((colors, i) => [
      `vase-${name}-${i + 1}`,
      renderVase(shape, ...colors.split(" ").map(parseHex)),
    ]),
  );
  return Object.fromEntries(images);
}
