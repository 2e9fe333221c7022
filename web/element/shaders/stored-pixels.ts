// Reads the values that an image's file stores. WebKit's `createImageBitmap` premultiplies them and converts their
// colors whatever its options say, but its `texImage2D` of an `<img>` does neither.
import { createElement } from "../base/dom.ts";

export const altersBitmaps = (): boolean => navigator.vendor.startsWith("Apple");

/** All reads share one context, because WebKit does not free the slot of a released one. */
let sharedContext: WebGL2RenderingContext | null = null;

/** Returns undefined if WebGL cannot read `image`. */
export function readStoredPixels(
  image: HTMLImageElement,
  width: number,
  height: number,
): ImageData | undefined {
  if (sharedContext?.isContextLost() !== false)
    sharedContext = Object.assign(createElement("canvas"), { width: 1, height: 1 }).getContext("webgl2");
  const gl = sharedContext;
  if (!gl) return;
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  try {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) return;
    const pixels = new ImageData(width, height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels.data);
    return pixels;
  } finally {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
  }
}
