// The functions that `customEffect` can call, and the one that it defines.
vec4 getPicture(vec2 uv) { return unpremultiplyColor(computeShadedColor(uv)); }
vec4 getNext(vec2 uv) { return unpremultiplyColor(sampleImage(uNext, uNextUvTransform, uv)); }
vec2 getField(vec2 uv) { return computeDisplacement(uv).field; }
vec4 effect(vec2 uv);
