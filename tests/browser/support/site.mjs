import { readPageScript } from "../../../tools/page-script.mjs";
import { startServer } from "../../../tools/serve.mjs";
import { encodeStandardImages } from "./images.mjs";

export const PROBE_SCRIPT = readPageScript("tests/browser/support/probe.js");

export const DIST_DIRECTORY = process.env.SWISH_DIST ?? "dist";

/** Starts a server with dist/ under the subpath /swish/ and the standard test images at its root. */
export async function startSite(distDirectory = DIST_DIRECTORY) {
  const site = await startServer({ "/swish/": distDirectory, "/node_modules/": "node_modules" });
  for (const [path, body] of await encodeStandardImages()) site.routes.set(path, { body });
  site.routes.set("/probe.js", { body: PROBE_SCRIPT });
  site.routes.set("/manual-clock.js", { body: readPageScript("tools/manual-clock.js") });
  site.routes.set("/page.css", {
    body: "body{margin:0;background:#fff} swish-image,iframe{display:block;border:0} .box{width:400px;height:300px}",
  });
  let pageCount = 0;

  /**
   * Serves a new page with `body` and returns its URL. `loadScript` includes swish-image.js.
   * With `manualClock`, time advances only when the test advances it.
   */
  site.addPage = (body, { manualClock = false, loadScript = true, headers } = {}) => {
    const path = `/page-${++pageCount}.html`;
    site.routes.set(path, {
      headers,
      body: `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Host</title>
        <link rel="stylesheet" href="/page.css">${manualClock ? '<script src="/manual-clock.js"></script>' : ""}<script src="/probe.js"></script>
        ${loadScript ? '<script type="module" src="/swish/swish-image.js"></script>' : ""}<body>${body}`,
    });
    return site.url + path;
  };
  return site;
}

/** Returns a route that serves `body` as cacheable, with a CORS header only if the request has an Origin. */
export const createCorsRoute =
  (body) =>
  ({ headers }) => ({
    body,
    headers: {
      "cache-control": "max-age=600",
      ...(headers.origin && { "access-control-allow-origin": "*" }),
    },
  });

/** Returns the markup of a 400 x 300 element, which page scripts access as the global `e`. */
export const createMarkup = (attributes = 'src="/checks.png"', children = "") =>
  `<swish-image id="e" class="box" quality="full" ${attributes}>${children}</swish-image>`;

/** Attributes with which WebGL renders the image without modifying it. */
export const INVISIBLE_EFFECT = 'effect="stir" strength="0" light="0"';
