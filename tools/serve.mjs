// A static file server on loopback, for ./dev run, the tests and the benchmarks.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

const CONTENT_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".jpg": "image/jpeg",
  ".png": "image/png",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".avif": "image/avif",
  ".webm": "video/webm",
};

/**
 * `directories` maps URL prefixes to directories. The returned `routes` maps a path to `{ body, status, headers }`,
 * or to a function of the request that returns one.
 */
export async function startServer(directories, { port = 0, headers: commonHeaders } = {}) {
  const routes = new Map();
  const requests = [];
  const getResponse = async (path, request) => {
    const route = routes.get(path);
    if (route) return typeof route === "function" ? route(request) : route;
    const prefix = Object.keys(directories).find((candidate) => path.startsWith(candidate));
    return { body: await readFile(join(directories[prefix], normalize(`/${path.slice(prefix.length)}`))) };
  };
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(
        /\/$/,
        "/index.html",
      );
      requests.push(path);
      const { body, status = 200, headers } = await getResponse(path, request);
      response.writeHead(status, {
        "content-type": CONTENT_TYPES[extname(path)] ?? "application/octet-stream",
        ...commonHeaders,
        ...headers,
      });
      response.end(body);
    } catch {
      response.writeHead(404, { "content-type": "text/plain" }).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}`, routes, requests, close };
}

if (import.meta.main) {
  const directories = { "/": "dist" };
  // GitHub Pages sends this header too. It lets a snippet work on another local origin.
  const headers = { "access-control-allow-origin": "*" };
  const port = Number(process.env.PORT ?? 8080);
  const { url } = await startServer(directories, { port, headers }).catch(() =>
    startServer(directories, { headers }),
  );
  console.log(`Swish is at ${url}/  (Ctrl+C stops it)`);
}
