// The assertions of the fuzzer. Each throws if its invariant does not hold at the time of the call.
import assert from "node:assert/strict";
import { compareWithSlides, readMembers } from "./observation.mjs";

/** The largest channel difference of two renderings of one image. */
const NOISE_THRESHOLD = 12;
/** A pixel that differs by more than this shows another slide, or the page. */
const OTHER_IMAGE_THRESHOLD = 80;
const MASKED_EFFECTS = /^(stir|water|fluid|reveal)$/;
const EFFECT_FILES = { reveal: "reveal", glass: "glass", cloth: "cloth" };
const TRANSITION_FILES = {
  stir: "transitions",
  water: "transitions",
  fluid: "transitions",
  glass: "glass",
  tear: "cloth",
};

const formatPercentage = (fraction) => `${(100 * fraction).toFixed(1)}%`;

/** Each error names an injected fault, and `fallback` has an error unless a context was lost. */
export async function assertErrorsNameCauses(session) {
  const { state, errors, promises } = await readMembers(session);
  assert.deepEqual(session.pageErrors, []);
  for (const { code, message } of errors) {
    const hasCause =
      code === "internal"
        ? session.hasTerminatedWorker && /worker/i.test(message)
        : ["not-found", "wasm-download"].includes(code) &&
          session.hasInjectedFault &&
          /\.(png|js|wasm)/.test(message);
    assert.ok(hasCause, `no injected fault explains the error ${code}: ${message}`);
  }
  for (const { code, message } of [...errors, ...promises.filter(({ status }) => status === "rejected")])
    assert.ok(
      typeof code === "string" && !/Please report|undefined|\[object/.test(message),
      `the error ${code} names no cause: ${message}`,
    );
  assert.ok(
    state !== "fallback" || errors.length || session.hasLostContext,
    "state is fallback, with no swish-error",
  );
}

/** Holds while faults last: loading times out, and an image that the browser has loaded is not hidden. */
export async function assertImageDisplayedDuringFaults(session) {
  const { state, progress } = await readMembers(session);
  assert.notEqual(state, "loading", "state is still loading");
  const hasFailedSlide = [...session.network.failedPaths].some((path) => path.startsWith("/slides/"));
  const isTransparent = session.slideUrls.length === 1 && progress !== null && progress < 1;
  if (hasFailedSlide || isTransparent || session.setup.persistence) return;
  const coverage = (await compareWithSlides(session, []))(NOISE_THRESHOLD);
  assert.ok(coverage > 0.5, `the element is blank: it covers ${formatPercentage(coverage)} of its box`);
}

/** The element is at rest, its promises have settled, and every failed file that it needs has been downloaded. */
export async function assertRecovered(session) {
  const { state, effect, transition, mask, promises } = await readMembers(session);
  assert.ok(state === "resting", `state is ${state}`);
  const pendingNames = promises.filter(({ status }) => status === "pending").map(({ name }) => name);
  assert.ok(!pendingNames.length, `${pendingNames} did not settle`);
  const optionalFiles = [EFFECT_FILES[effect], session.slideUrls.length > 1 && TRANSITION_FILES[transition]];
  const requiredPaths = [
    ...optionalFiles.map((file) => file && `/swish/swish-${file}.wasm`),
    MASKED_EFFECTS.test(effect) && mask,
    session.setup.hasText && effect !== "none" && "/swish/swish-text.js",
  ];
  for (const path of requiredPaths)
    assert.ok(!session.network.failedPaths.has(path), `${path} was not requested again`);
  const readyStatus = await session.page.evaluate(() =>
    Promise.race([
      e.ready.then(
        () => "fulfilled",
        ({ message }) => `rejected: ${message}`,
      ),
      probe.sleep(50).then(() => "pending"),
    ]),
  );
  assert.ok(readyStatus === "fulfilled", `ready is ${readyStatus}`);
}

/** Returns the layers that the members describe, or undefined for a frame that plain images cannot reproduce. */
function getExpectedLayers({ index, progress, transition }, slideCount) {
  if (progress === null) return [[index, 1]];
  const position = Math.min(progress, Math.max(slideCount - 1, 1));
  if (position % 1 && (position % 1 !== 0.5 || transition !== "fade")) return;
  if (slideCount === 1) return [[0, position]];
  return [
    [Math.floor(position), 1],
    [Math.ceil(position), position % 1],
  ];
}

/** The element is indistinguishable from the page's own image of the current slide, or of `progress`. */
export async function assertPlainImageDisplayed(session) {
  const members = await readMembers(session);
  const layers = getExpectedLayers(members, session.slideUrls.length);
  if (!layers) return;
  // Text is part of the image, so it fades with a single image and is antialiased differently on a canvas.
  const tolerance = session.setup.hasText && members.progress !== null ? 0.1 : 0;
  const fraction = (await compareWithSlides(session, layers))(NOISE_THRESHOLD);
  assert.ok(fraction <= tolerance, `${formatPercentage(fraction)} of the pixels differ from the plain image`);
  assert.ok(members.revealed === 0, `revealed is ${members.revealed}, but the plain image is displayed`);
}

/** A scratch or pile that nothing has erased is displayed, and `revealed` agrees with the screenshot. */
export async function assertPersistentStateDisplayed(session) {
  const { index, progress, revealed, effect, mask, changeCount } = await readMembers(session);
  if (progress !== null) return;
  const expected = session.persistentState?.changeCount === changeCount && session.persistentState;
  const getDifferingFraction = await compareWithSlides(session, [[index, 1]]);
  if (effect === "reveal") {
    const fraction = getDifferingFraction(OTHER_IMAGE_THRESHOLD, [0, mask ? 0.5 : 1]);
    assert.ok(
      Math.abs(fraction - revealed) < 0.1,
      `revealed is ${revealed}, but the screenshot shows ${formatPercentage(fraction)}`,
    );
    if (expected)
      assert.ok(
        fraction > expected.revealed / 2,
        `the scratch shrank from ${expected.revealed} to ${fraction}`,
      );
  } else if (expected) assert.ok(getDifferingFraction(OTHER_IMAGE_THRESHOLD) > 0.1, "the pile was erased");
}

/** Gestures change the pixels, and only inside the mask. Requires the manual clock. */
export async function assertEffectDisplayed(session) {
  const { index, effect, mask } = await readMembers(session);
  const getDifferingFraction = await compareWithSlides(session, [[index, 1]]);
  assert.ok(
    getDifferingFraction(NOISE_THRESHOLD) > 0.005,
    `gestures do not change the pixels of effect="${effect}"`,
  );
  // `gravity` also enables glass, whose shards ignore the mask.
  if (mask && MASKED_EFFECTS.test(effect) && !session.setup.options.gravity)
    assert.equal(
      getDifferingFraction(NOISE_THRESHOLD, [0.75, 1]),
      0,
      "the effect is displayed outside the mask",
    );
}
