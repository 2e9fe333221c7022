// Reads the CPU time and memory of the browser's processes from Linux's /proc.
import { readdirSync, readFileSync } from "node:fs";

/** Returns the result of `read`, or an empty array if the thread or process has exited. */
function readUnlessExited(read) {
  try {
    return read();
  } catch (error) {
    if (error.code === "ENOENT" || error.code === "ESRCH") return [];
    throw error;
  }
}

/** Returns a `[threadId, { category, cpuMs }]` entry for each thread of a process. */
function readThreads({ id, type }) {
  return readUnlessExited(() => readdirSync(`/proc/${id}/task`)).flatMap((threadId) =>
    readUnlessExited(() => {
      const readThreadFile = (name) => readFileSync(`/proc/${id}/task/${threadId}/${name}`, "utf8");
      const isMain = type === "renderer" && Number(threadId) === id;
      const isWorker = readThreadFile("comm").startsWith("DedicatedWorker");
      const category = isMain ? "main" : isWorker ? "worker" : type === "GPU" ? "gpu" : "other";
      return [[threadId, { category, cpuMs: Number.parseInt(readThreadFile("schedstat"), 10) / 1e6 }]];
    }),
  );
}

/**
 * Returns the browser's processes, excluding renderers other than that of `page`: those draw the browser's UI or
 * are spare. CDP does not identify a page's renderer, so `page` runs a busy loop and the busiest main thread is chosen.
 */
export async function findProcesses(browserSession, page) {
  const { processInfo } = await browserSession.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const readMainThreadMs = () =>
    renderers.map((renderer) => new Map(readThreads(renderer)).get(`${renderer.id}`)?.cpuMs ?? 0);
  let candidates;
  do {
    const startMs = readMainThreadMs();
    await page.evaluate("for (const end = performance.now() + 40; performance.now() < end; );");
    const usedMs = readMainThreadMs().map((cpuMs, i) => cpuMs - startMs[i]);
    candidates = renderers.filter((_, i) => usedMs[i] >= Math.max(...usedMs) / 3);
  } while (candidates.length > 1);
  return [...processInfo.filter(({ type }) => type !== "renderer"), ...candidates];
}

/** Returns CPU ms per 1/60 s while `action` runs, for `main`, `worker`, `gpu` (the GPU process), `other` and `all`. */
export async function measureCpu(processes, action) {
  const takeSample = () => [performance.now(), new Map(processes.flatMap(readThreads))];
  const [startTime, startThreads] = takeSample();
  await action();
  const [endTime, endThreads] = takeSample();
  const frameCount = ((endTime - startTime) * 60) / 1000;
  const cost = { main: 0, worker: 0, gpu: 0, other: 0, all: 0 };
  for (const [threadId, { category, cpuMs }] of endThreads) {
    const msPerFrame = (cpuMs - (startThreads.get(threadId)?.cpuMs ?? 0)) / frameCount;
    cost[category] += msPerFrame;
    cost.all += msPerFrame;
  }
  return cost;
}

/** Returns the total resident memory of the renderer and the GPU process. */
export function readResidentMegabytes(processes) {
  const kilobytes = processes
    .filter(({ type }) => type === "renderer" || type === "GPU")
    .map(({ id }) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1]));
  return kilobytes.reduce((sum, value) => sum + value, 0) / 1000;
}
