// Compares a step of 300 colliding shards in Swish's wasm with matter-js, on the same polygons.
import { execFileSync } from "node:child_process";
import Matter from "matter-js";

const { Bodies, Body, Composite, Engine, Vertices } = Matter;
const SEEDS = [1, 2, 3, 4, 5];
const WALL_THICKNESS = 1000;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function runSwish(seed, layerCount) {
  const programPath = "build/web/bench/native/swish_glass_bench.cjs";
  return JSON.parse(execFileSync(process.execPath, [programPath, seed, layerCount], { encoding: "utf8" }));
}

/** Uses matter-js's default iteration counts. As in Swish, bodies never sleep. */
function runMatter({ outlines, width, height, gravity, steps }, layerCount) {
  const engine = Engine.create({ gravity: { y: 1, scale: gravity / 1e6 } });
  const createWall = (x, y, w, h) =>
    Bodies.rectangle(x, y, w, h, { isStatic: true, collisionFilter: { category: 0xffff } });
  const shards = outlines.map((vertices, index) => {
    const layerBit = 1 << (index % layerCount);
    return Body.create({
      position: Vertices.centre(vertices),
      vertices: structuredClone(vertices),
      friction: 0.25,
      restitution: 0.18,
      collisionFilter: { category: layerBit, mask: layerBit },
    });
  });
  Composite.add(engine.world, [
    createWall(width / 2, height + WALL_THICKNESS / 2, width + 2 * WALL_THICKNESS, WALL_THICKNESS),
    createWall(-WALL_THICKNESS / 2, 0, WALL_THICKNESS, 4 * height),
    createWall(width + WALL_THICKNESS / 2, 0, WALL_THICKNESS, 4 * height),
    ...shards,
  ]);
  const stepTimesMs = Array.from({ length: steps }, () => {
    const startTime = performance.now();
    Engine.update(engine, 1000 / 60);
    return performance.now() - startTime;
  });
  const milliseconds = median(stepTimesMs);
  return { milliseconds, meanY: shards.reduce((sum, shard) => sum + shard.position.y, 0) / shards.length };
}

// The mean height verifies that both engines produce a comparable pile.
console.log("| Layers | Swish, ms | matter-js, ms | Ratio | Mean height in the pile: Swish, matter-js |");
console.log("| --- | --- | --- | --- | --- |");
runMatter(runSwish(1, 3), 3);
for (const layerCount of [3, 1]) {
  const runs = SEEDS.map((seed) => {
    const swish = runSwish(seed, layerCount);
    return { swish, matter: runMatter(swish, layerCount) };
  });
  const getMedianMs = (name) => median(runs.map((run) => run[name].milliseconds));
  const formatMeanHeight = (name) => median(runs.map((run) => run.swish.height - run[name].meanY)).toFixed(0);
  const cells = [
    getMedianMs("swish"),
    getMedianMs("matter"),
    getMedianMs("swish") / getMedianMs("matter"),
  ].map((value) => value.toFixed(2));
  console.log(
    `| ${layerCount} | ${cells.join(" | ")} | ${formatMeanHeight("swish")}, ${formatMeanHeight("matter")} |`,
  );
}
