// Prepended to every shader. uv runs from 0 to 1 across the image, with y down. Colors are premultiplied.
precision highp float;
precision highp sampler2D;

// The image size in image pixels, and the device pixels per image pixel.
uniform vec2 uImageSize;
uniform float uPixelRatio;
// These three follow from the two above, but some GPUs would derive them again in every fragment. The first is half
// the size of a device pixel in uv, and at most 0.5.
uniform vec2 uHalfPixelSize;
uniform float uMeanSide;
uniform vec2 uAspectScale;
// 1 if effects may draw outside the image, and otherwise 0.
uniform float uHasBleed;
// Transforms to clip space: scale in xy, offset in zw.
uniform vec4 uUvToClip;
uniform vec4 uViewportToClip;

vec4 uvToClip(vec2 uv) { return vec4(uv * uUvToClip.xy + uUvToClip.zw, 0.0, 1.0); }

// For surfaces and overlays. `point` runs from 0 to 1 across the viewport, with y down.
vec4 viewportToClip(vec2 point) { return vec4(point * uViewportToClip.xy + uViewportToClip.zw, 0.0, 1.0); }

// Returns the side of a square with the image's area, in image pixels.
float getMeanSide() { return uMeanSide; }

// Returns the image size, scaled to an area of 1. Multiplying uv by it gives isotropic coordinates.
vec2 getAspectScale() { return uAspectScale; }
