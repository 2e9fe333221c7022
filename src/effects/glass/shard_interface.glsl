// The declarations that shard.vert and shard.frag share. Lengths are in pixels, and distances are positive inside.
uniform sampler2D uSourceImage;
uniform vec4 uSourceImageUvTransform;
uniform vec2 uImpactPoint;

VARYING vec2 vUv;
// An upper bound of the distance by which `vUv` is outside the image.
VARYING float vOutsideDistance;
VARYING float vOpacity;

// The source uv is homogeneous. The refractions are uv offsets: of the whole shard, and at its edge.
VARYING vec3 vSourceUv;
VARYING float vMipLevel;
VARYING vec2 vRefraction;
VARYING vec2 vBevelRefraction;

// The distance to the nearest edge of the near face, in image sizes.
VARYING float vEdgeDistance;
VARYING float vBrightness;
VARYING float vTint;
VARYING float vFaceOpacity;
VARYING float vGlassWeight;
// The reflected direction's component along the light, the weights of the window and the lamps, and the smooth rest.
VARYING float vReflectionCosine;
VARYING float vWindowWeight;
VARYING float vLampWeight;
VARYING float vAmbientReflection;
VARYING float vFaceFlash;

// A lower bound of the distance to the side faces and the edge line.
VARYING float vRimDistance;
// The distances to two edges of the far face, and to three lines that bound the silhouette.
VARYING vec2 vFarDistances;
VARYING vec3 vSilhouetteDistances;
VARYING float vOverlap;
VARYING vec2 vRidgePhases;
VARYING float vInnerOpacity;
VARYING float vInnerBrightness;
VARYING vec3 vOuterColor;
VARYING float vDarkLine;
VARYING float vBrightLine;

// The distances to three edges of the shadow, in units of its blur radius, and the source uv that casts it.
VARYING vec3 vShadowDistances;
VARYING float vShadowOpacity;
VARYING vec3 vCasterUv;

// Float glass looks green through its edges.
const vec3 kDeepGreen = vec3(0.05, 0.17, 0.18);
const vec3 kPaleGreen = vec3(0.7, 0.89, 0.88);
const float kLineWidth = 1.15;

vec2 projectUv(vec3 homogeneousUv) { return homogeneousUv.xy / max(homogeneousUv.z, 1e-6); }

vec2 getImpactOffset(vec2 uv) { return (uv - uImpactPoint) * getAspectScale(); }
