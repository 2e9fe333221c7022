// Replaces Emscripten's largest GL bindings with the subset that the renderer uses: one call for all uniforms, no
// pixel buffers, and textures of bytes or half floats. Unlike Emscripten's, these accept the null results of a lost
// context.
const bindings = {
  register_context: () => GL.registerContext(Module.context, { majorVersion: 2 }),
  activate_context: (context) => GL.makeContextCurrent(context),
  unregister_context: (context) => GL.deleteContext(context),

  $writeLog: (log, capacity, pointer) => {
    const { written } = new TextEncoder().encodeInto(
      log ?? "",
      HEAPU8.subarray(pointer, pointer + capacity - 1),
    );
    HEAPU8[pointer + written] = 0;
  },
  glGetShaderInfoLog: (shader, capacity, _length, pointer) =>
    writeLog(GLctx.getShaderInfoLog(GL.shaders[shader]), capacity, pointer),
  glGetProgramInfoLog: (program, capacity, _length, pointer) =>
    writeLog(GLctx.getProgramInfoLog(GL.programs[program]), capacity, pointer),
  glGetProgramiv: (program, name, pointer) => {
    HEAP32[pointer >> 2] = GLctx.getProgramParameter(GL.programs[program], name);
  },

  glLinkProgram: (program) => {
    GL.programs[program].locations = [];
    GLctx.linkProgram(GL.programs[program]);
  },
  glGetUniformLocation: (program, name) => {
    const location = GLctx.getUniformLocation(GL.programs[program], UTF8ToString(name));
    return location ? GL.programs[program].locations.push(location) - 1 : -1;
  },
  upload_uniform: (index, scalar, rowCount, columnCount, pointer, componentCount) => {
    const location = GLctx.currentProgram.locations[index];
    const data = [[HEAPF32, HEAP32, HEAPU32][scalar], pointer >> 2, componentCount];
    const size = columnCount === rowCount ? rowCount : `${columnCount}x${rowCount}`;
    if (columnCount > 1) GLctx[`uniformMatrix${size}fv`](location, false, ...data);
    else GLctx[`uniform${rowCount}${["f", "i", "ui"][scalar]}v`](location, ...data);
  },

  glTexImage2D: (target, level, internalFormat, width, height, border, format, type, pointer) => {
    const pixels = pointer ? HEAPU8.subarray(pointer) : null;
    GLctx.texImage2D(target, level, internalFormat, width, height, border, format, type, pixels);
  },
  glTexSubImage2D: (target, level, x, y, width, height, format, type, pointer) =>
    GLctx.texSubImage2D(target, level, x, y, width, height, format, type, HEAPU16, pointer >> 1),
};

for (const [name, binding] of Object.entries(bindings)) {
  const dependencies = name === "$writeLog" ? [] : ["$GL", "$writeLog", "$UTF8ToString"];
  addToLibrary({ [name]: binding, [`${name}__deps`]: dependencies });
}
