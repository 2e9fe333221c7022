// Creates a probed, usable source from a file, a URL or the camera, or throws an error that names the cause.
import { quoteValue } from "../../element/base/errors.ts";
import { detectFormat } from "./file-format.ts";
import { createId, createUrlSource, type Source } from "./images.ts";
import { NO_CORS_MESSAGE } from "./load-errors.ts";
import { type MediaInfo, probeSource } from "./probe.ts";

async function requireUsable(source: Source, signal?: AbortSignal): Promise<MediaInfo> {
  const { info, error } = await probeSource(source, signal);
  signal?.throwIfAborted();
  if (!info) throw new Error(error);
  if (!info.isReadable) throw new Error(`${quoteValue(source.url)} ${NO_CORS_MESSAGE}`);
  return info;
}

export async function openFile(file: Blob, name: string, signal?: AbortSignal): Promise<Source> {
  const source: Source = { id: createId(), kind: "image", url: URL.createObjectURL(file), name, file };
  try {
    const { kind } = await requireUsable(source, signal);
    const { extension } = await detectFormat(file, kind);
    // The source is mutated, not copied, because the probe cache is keyed by object identity.
    return Object.assign(source, { kind, extension });
  } catch (error) {
    URL.revokeObjectURL(source.url);
    throw error;
  }
}

/** A data URL is opened as a local file, because it contains the file's bytes, including its metadata. */
export async function openUrl(url: URL, signal?: AbortSignal): Promise<Source> {
  if (url.protocol === "data:") {
    const blob = await fetch(url).then(
      (response) => response.blob(),
      () => new Blob(["?"]),
    );
    return openFile(blob, `pasted.${/^image\/(\w+)/.exec(blob.type)?.[1] ?? "png"}`, signal);
  }
  const source = createUrlSource(url);
  await requireUsable(source, signal);
  return source;
}

const CAMERA_ERROR_MESSAGES: Record<string, string> = {
  NotAllowedError:
    "This page may not use the camera. Allow it in the browser's site settings, then try again.",
  NotFoundError: "No camera was found. Connect one, then try again.",
};

export async function openCamera(signal: AbortSignal): Promise<Source> {
  if (!navigator.mediaDevices) throw new Error("The camera works only on a secure (https) page.");
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { width: { ideal: 1280 } } })
    .catch(({ name }) => {
      throw new Error(
        CAMERA_ERROR_MESSAGES[name] ??
          "The camera did not start. Close other apps that use it, then try again.",
      );
    });
  const source: Source = { id: createId(), kind: "video", url: "", name: "Camera", stream };
  try {
    signal.throwIfAborted();
    await requireUsable(source, signal);
    return source;
  } catch (error) {
    for (const track of stream.getTracks()) track.stop();
    throw error;
  }
}
