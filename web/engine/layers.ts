import type { Rectangle, Size, UploadLayer } from "../protocol/commands.ts";
import { type Context2d, resizeCanvas } from "./canvases.ts";
import type { Gpu } from "./gpu.ts";
import { releaseCanvas, resampleImage, snapToPixels } from "./image-rasterizer.ts";
import type { LayerSources } from "./layer-sources.ts";
import { createRoundedPath, drawClipped } from "./rounded-corners.ts";
import { getScratchBuffer, type Wasm } from "./wasm.ts";

/** The width and height of the CPU copy of a mask. It must equal `kMaskSide` in src/core/scene.hpp. */
const MASK_SIZE = 64;

function uploadDynamicSource(
  gl: WebGL2RenderingContext,
  source: ImageBitmap | VideoFrame | OffscreenCanvas,
  displayedWidth: number,
): void {
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
  const width = "displayWidth" in source ? source.displayWidth : source.width;
  configureMipmaps(gl, width > 2 * displayedWidth);
}

function configureMipmaps(gl: WebGL2RenderingContext, isEnabled: boolean): void {
  if (isEnabled) gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, isEnabled ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR);
}

function uploadSamplerSource(
  { gl, colorSpace, maxTextureSize }: Gpu,
  source: ImageBitmap | VideoFrame | ImageData,
  isColor: boolean,
  sources: LayerSources,
): void {
  const pixels =
    isColor && "displayWidth" in source
      ? sources.convertFrame(source, [maxTextureSize, maxTextureSize], colorSpace)
      : source;
  // WebGL ignores this flag for an ImageBitmap, which only `unpackColorSpace` converts.
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, isColor ? gl.BROWSER_DEFAULT_WEBGL : gl.NONE);
  gl.unpackColorSpace = isColor ? colorSpace : "srgb";
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.BROWSER_DEFAULT_WEBGL);
  gl.unpackColorSpace = colorSpace;
}

export function hasPartialAlpha(context: Context2d): boolean {
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  for (let i = 3; i < data.length; i += 4) if ((data[i] as number) % 255) return true;
  return false;
}

/**
 * Uploads a layer's texture. A static image is rasterized to the frame; a dynamic one is positioned by the shader.
 * `inspectPixels` receives the pixels of a static one.
 */
export function uploadLayer(
  wasm: Wasm,
  viewHandle: number,
  gpu: Gpu,
  command: UploadLayer,
  sources: LayerSources,
  inspectPixels: (context: Context2d) => unknown,
): void {
  const { gl, colorSpace } = gpu;
  const { layer, source, placement, frameSize, pixelSize, radii } = command;
  if (command.samplerColorSpace) {
    wasm._bind_layer(viewHandle, layer, 0, 0, 1, 1);
    uploadSamplerSource(
      gpu,
      source ?? (command.imageData as ImageData),
      command.samplerColorSpace === "srgb",
      sources,
    );
    return;
  }
  const [frameWidth, frameHeight] = frameSize;
  const getPixelPlacement = ([width, height]: Size): Rectangle =>
    snapToPixels(placement, [width / frameWidth, height / frameHeight]);
  const clipPath = radii && createRoundedPath(pixelSize, radii, pixelSize[0] / frameWidth);
  const image = command.isDynamic ? (source as ImageBitmap) : sources.getStaticImage(command, colorSpace);
  const resampleAt = (size: Size): Context2d =>
    resampleImage(image, size, colorSpace, getPixelPlacement(size), clipPath);

  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  if (command.isDynamic && clipPath) {
    const canvas = drawClipped(image, pixelSize, getPixelPlacement(pixelSize), colorSpace, clipPath);
    wasm._bind_layer(viewHandle, layer, 0, 0, 1, 1);
    uploadDynamicSource(gl, canvas, canvas.width);
    resizeCanvas(canvas, [0, 0]);
  } else if (command.isDynamic) {
    const [x, y, width, height] = getPixelPlacement(pixelSize);
    wasm._bind_layer(
      viewHandle,
      layer,
      x / pixelSize[0],
      y / pixelSize[1],
      width / pixelSize[0],
      height / pixelSize[1],
    );
    const isVideoFrame = source && "displayWidth" in source;
    uploadDynamicSource(
      gl,
      isVideoFrame ? sources.convertFrame(source, [width, height], colorSpace) : image,
      width,
    );
  } else {
    wasm._bind_layer(viewHandle, layer, 0, 0, 1, 1);
    const context = resampleAt(pixelSize);
    // An `ImageData` stays in memory until it is garbage-collected, but Safari preserves Display P3 only in bytes.
    if (colorSpace === "srgb" || "unpackColorSpace" in WebGL2RenderingContext.prototype) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, context.canvas);
    } else {
      const { data } = context.getImageData(0, 0, ...pixelSize);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, ...pixelSize, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
    }
    inspectPixels(context);
    releaseCanvas(context);
    configureMipmaps(gl, true);
  }
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);

  if (command.role !== "mask") return;
  const { data } = resampleAt([MASK_SIZE, MASK_SIZE]).getImageData(0, 0, MASK_SIZE, MASK_SIZE);
  const coverage = getScratchBuffer(wasm);
  for (let i = 0; i < data.length; i += 4) coverage[i / 4] = ((data[i + 1] ?? 0) * (data[i + 3] ?? 0)) / 255;
  wasm._set_mask(viewHandle);
}
