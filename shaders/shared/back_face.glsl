#ifndef BACK_FACE_GLSL
#define BACK_FACE_GLSL

// Whether the projection mirrors a triangle that is clockwise at rest, with y down, so that its back face is visible.
bool isBackFacing() { return gl_FrontFacing != (uUvToClip.y > 0.0); }

#endif
