// Tests whether every origin can read a file. A script cannot read another origin's CORS headers, so the probe
// repeats the request from a sandboxed iframe. Any page can make that same request, with `Origin: null`.
import { createElement } from "../element/base/dom.ts";
import { ANONYMOUS_REQUEST } from "./anonymous.ts";
import type { Download } from "./read-policy.ts";

/** A Content Security Policy can block the sandbox's script, and the frame receives no event for that. */
const SANDBOX_START_TIMEOUT_MS = 10_000;

/** The part of a streamed video that is compared. */
const STREAM_PREFIX = { range: "bytes=0-65535" };

/**
 * Acknowledges a request, then replies with the response body, or with `false` on any failure. Its source text runs in
 * the sandbox, so it must use nothing from this module.
 */
const handleSandboxMessage = async ({
  data,
  ports: [port],
}: MessageEvent<[string, RequestInit]>): Promise<void> => {
  port?.postMessage("started");
  port?.postMessage(
    await fetch(...data)
      .then(async (response) => response.ok && response.arrayBuffer())
      .catch(() => false),
  );
};
const SANDBOX_HTML = `<script>onmessage=${handleSandboxMessage}</script>`;

function fetchFromOpaqueOrigin(url: URL, options: RequestInit): Promise<ArrayBuffer | false> {
  const container = createElement("div", document.body);
  const iframe = Object.assign(createElement("iframe"), { sandbox: "allow-scripts", srcdoc: SANDBOX_HTML });
  const { port1, port2 } = new MessageChannel();
  container.hidden = true;
  return new Promise<ArrayBuffer | false>((resolve) => {
    const timer = setTimeout(resolve, SANDBOX_START_TIMEOUT_MS, false);
    port1.onmessage = ({ data }) => (data === "started" ? clearTimeout(timer) : resolve(data));
    iframe.onload = () => iframe.contentWindow?.postMessage([url.href, options], "*", [port2]);
    // An iframe in a shadow tree is not listed in `window.frames`, so the parent cannot navigate it.
    container.attachShadow({ mode: "closed" }).append(iframe);
  }).finally(() => container.remove());
}

/**
 * A successful probe is not enough: the server may answer it with another file than the one that the element
 * displays, such as a placeholder for hotlinks. So the bytes must be equal too.
 */
export async function isReadableByAnyOrigin({ url, body }: Download): Promise<boolean> {
  const options = { ...ANONYMOUS_REQUEST, headers: body ? {} : STREAM_PREFIX };
  const publicBuffer = await fetchFromOpaqueOrigin(url, options);
  const ownResponse = publicBuffer && (body ?? (await fetch(url, options).catch(() => undefined)));
  const ownBuffer = ownResponse && (await ownResponse.arrayBuffer().catch(() => undefined));
  if (!publicBuffer || !ownBuffer || publicBuffer.byteLength !== ownBuffer.byteLength) return false;
  const publicBytes = new Uint8Array(publicBuffer);
  return new Uint8Array(ownBuffer).every((byte, index) => byte === publicBytes[index]);
}
