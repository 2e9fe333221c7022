import { resolveSiteUrl } from "../model/images.ts";

export interface HostInfo {
  /** Whether this host allows any origin to read its files (CORS). */
  allowsCors: boolean;
}

export async function probeHost(): Promise<HostInfo> {
  const response = await fetch(resolveSiteUrl("swish-image.js"), { method: "HEAD" }).catch(() => undefined);
  return { allowsCors: response?.headers.get("access-control-allow-origin") === "*" };
}
