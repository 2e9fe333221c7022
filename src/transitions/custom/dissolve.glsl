// The fallback when `customTransition` is unset or does not compile.
vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }
