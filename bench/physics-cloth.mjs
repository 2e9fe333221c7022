// Compares a tick of the default cloth in wasm with matter-js, on the same grid and with the same drag.
import { execFileSync } from "node:child_process";
import Matter from "matter-js";

const { Bodies, Composite, Composites, Constraint, Detector, Engine } = Matter;
const [width, height] = [1280, 720];
const scene = JSON.parse(execFileSync(process.execPath, ["build/web/bench/native/swish_cloth_bench.cjs"]));

/** Follows matter-js's cloth example, with diagonal constraints as in Swish's cloth. */
function createMatterCloth({ columns, rows }) {
  const engine = Engine.create();
  const cloth = Composite.create();
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const [x, y] = [(column * width) / (columns - 1), (row * height) / (rows - 1)];
      Composite.add(cloth, Bodies.rectangle(x, y, 4, 4, { inertia: Infinity, isStatic: row === 0 }));
    }
  }
  Composites.mesh(cloth, columns, rows, true, { stiffness: 0.9 });
  Composite.add(engine.world, cloth);
  return { engine, nodes: cloth.bodies };
}

/** Returns the mean milliseconds per tick, using each tick's fastest run. */
function measureMatter({ from, to }) {
  const getDragPoint = (fraction) => ({
    x: (from[0] + (to[0] - from[0]) * fraction) * width,
    y: (from[1] + (to[1] - from[1]) * fraction) * height,
  });
  const minTickMs = Array(scene.ticks).fill(Infinity);
  for (let run = 0; run < scene.runs; run++) {
    const { engine, nodes } = createMatterCloth(scene);
    const [column, row] = [from[0] * (scene.columns - 1), from[1] * (scene.rows - 1)].map(Math.round);
    const dragConstraint = Constraint.create({
      pointA: getDragPoint(0),
      bodyB: nodes[row * scene.columns + column],
      length: 0,
    });
    Composite.add(engine.world, dragConstraint);
    // The cloth has no self-collision, so the collision detector is cleared to skip the broad phase.
    Engine.update(engine);
    Detector.clear(engine.detector);

    for (let tick = 0; tick < scene.ticks; tick++) {
      const startTime = performance.now();
      dragConstraint.pointA = getDragPoint((tick + 1) / scene.ticks);
      Engine.update(engine);
      minTickMs[tick] = Math.min(minTickMs[tick], performance.now() - startTime);
    }
  }
  return minTickMs.reduce((sum, time) => sum + time) / scene.ticks;
}

console.log(`\nA cloth of ${scene.columns} x ${scene.rows} nodes, in milliseconds per tick.\n`);
console.log("| Drag | Links torn | Swish | matter-js | Ratio (target 0.5x) | Swish's mesh, per frame |");
console.log("|---|---|---|---|---|---|");
for (const drag of scene.drags) {
  const matterMs = measureMatter(drag);
  const [swishCell, matterCell, ratioCell, meshCell] = [
    drag.tick,
    matterMs,
    drag.tick / matterMs,
    drag.mesh,
  ].map((value) => value.toFixed(2));
  console.log(`| ${drag.name} | ${drag.cuts} | ${swishCell} | ${matterCell} | ${ratioCell}x | ${meshCell} |`);
}
