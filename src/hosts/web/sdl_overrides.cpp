// In a browser SDL provides only a window and a GL context: input, size and frame timing come from the page.
// Each function here replaces the SDL function of the same name, through the `--wrap` option that
// cmake/web.cmake passes to the linker for it. That keeps SDL's keyboard, wheel and touch listeners off the
// host page, and their code out of the download.

#include <cstdlib>

// NOLINTBEGIN(bugprone-reserved-identifier)
#define WRAP(name) __wrap_##name
#define NO_OP(name, ...) \
  extern "C" void WRAP(name)(__VA_ARGS__) {}
#define RETURN_CONSTANT(name, value, ...) \
  extern "C" int WRAP(name)(__VA_ARGS__) { return value; }

NO_OP(Emscripten_RegisterEventHandlers, void*)
NO_OP(Emscripten_UnregisterEventHandlers, void*)
NO_OP(Emscripten_InitMouse)
NO_OP(Emscripten_FiniMouse)
RETURN_CONSTANT(SDL_InitSubSystem, 0, int)
NO_OP(SDL_QuitSubSystem, int)
NO_OP(SDL_TicksInit)
RETURN_CONSTANT(SDL_TLSCreate, 0)
RETURN_CONSTANT(SDL_TLSGet, 0, int)
RETURN_CONSTANT(SDL_TLSSet, 0, int, void*, void*)
RETURN_CONSTANT(SDL_KeyboardInit, 0)
NO_OP(SDL_KeyboardQuit)
NO_OP(SDL_SetKeyboardFocus, void*)
RETURN_CONSTANT(SDL_MousePreInit, 0)
NO_OP(SDL_MousePostInit)
NO_OP(SDL_MouseQuit)
NO_OP(SDL_SetMouseFocus, void*)
RETURN_CONSTANT(SDL_TouchInit, 0)
NO_OP(SDL_TouchQuit)
RETURN_CONSTANT(SDL_EventState, 0, int, int)
RETURN_CONSTANT(SDL_SendWindowEvent, 0, void*, int, int, int)
RETURN_CONSTANT(SDL_SendDisplayEvent, 0, void*, int, int)

// The single window is never destroyed, shown, moved or made full screen.
NO_OP(SDL_VideoQuit)
NO_OP(SDL_DestroyWindow, void*)
NO_OP(SDL_ShowWindow, void*)
NO_OP(SDL_HideWindow, void*)
RETURN_CONSTANT(SDL_GetWindowDisplayIndex, 0, void*)
RETURN_CONSTANT(SDL_GetDisplayForWindow, 0, void*)
RETURN_CONSTANT(SDL_GetWindowDisplayMode, -1, void*, void*)
RETURN_CONSTANT(SDL_GetDisplayBounds, 0, int, void*)
NO_OP(SDL_OnWindowResized, void*)
RETURN_CONSTANT(SDL_AddDisplayMode, 1, void*, void*)

// Surfaces, hints and logging are unused.
RETURN_CONSTANT(Emscripten_CreateWindowFramebuffer, -1, void*, void*, void*, void*, void*)
RETURN_CONSTANT(Emscripten_UpdateWindowFramebuffer, -1, void*, void*, void*, int)
NO_OP(Emscripten_DestroyWindowFramebuffer, void*, void*)
NO_OP(SDL_FreeSurface, void*)
RETURN_CONSTANT(SDL_GetHint, 0, const char*)
RETURN_CONSTANT(SDL_SetHint, 0, const char*, const char*)
RETURN_CONSTANT(SDL_SetError, -1, const char*, void*)
RETURN_CONSTANT(SDL_Error, -1, int)
RETURN_CONSTANT(SDL_snprintf, 0, char*, int, const char*, void*)
RETURN_CONSTANT(SDL_sscanf, 0, const char*, const char*, void*)
RETURN_CONSTANT(SDL_GetTicks, 0)
NO_OP(SDL_Delay, int)
NO_OP(SDL_Log, const char*, void*)
NO_OP(SDL_DestroyRendererWithoutFreeing, void*)
RETURN_CONSTANT(SDL_GetRenderer, 0, void*)
RETURN_CONSTANT(SDL_GetMouseFocus, 0)
RETURN_CONSTANT(SDL_GetKeyboardFocus, 0)
RETURN_CONSTANT(SDL_GetMouseState, 0, int*, int*)
NO_OP(SDL_WarpMouseInWindow, void*, int, int)
RETURN_CONSTANT(SDL_strstr, 0, const char*, const char*)
NO_OP(SDL_qsort, void*, int, int, void*)
NO_OP(SDL_LogError, int, const char*, void*)
NO_OP(SDL_LogDebug, int, const char*, void*)
NO_OP(SDL_LogWarn, int, const char*, void*)

extern "C" int WRAP(SDL_GetHintBoolean)(const char*, int fallback) { return fallback; }

// Defined directly, so that the linker skips SDL's object file, and with it libc's environment setup.
extern "C" char* SDL_getenv(const char*) { return nullptr; }

// SDL calls this only once, with a null pointer, to allocate its list of displays.
extern "C" void* WRAP(SDL_realloc)(void*, std::size_t size) { return std::malloc(size); }
extern "C" void* WRAP(SDL_malloc)(std::size_t size) { return std::malloc(size); }
extern "C" void* WRAP(SDL_calloc)(std::size_t count, std::size_t size) { return std::calloc(count, size); }
extern "C" void WRAP(SDL_free)(void* memory) { std::free(memory); }

// Emscripten's EGL supports only one context, with fixed attributes. These functions use the context that the
// engine created instead; see gl_bindings.js.
extern "C" int register_context();
extern "C" void activate_context(int context);
extern "C" void unregister_context(int context);
extern "C" int WRAP(SDL_EGL_CreateContext)(void*, void*) {
  const int context = register_context();
  activate_context(context);
  return context;
}
extern "C" int WRAP(SDL_EGL_MakeCurrent)(void*, void*, int context) {
  activate_context(context);
  return 0;
}
extern "C" void WRAP(SDL_EGL_DeleteContext)(void*, int context) { unregister_context(context); }
RETURN_CONSTANT(Emscripten_GLES_LoadLibrary, 0, void*, const char*)
RETURN_CONSTANT(Emscripten_GLES_SwapWindow, 0, void*, void*)
RETURN_CONSTANT(SDL_EGL_CreateSurface, 1, void*, int)
NO_OP(SDL_EGL_DestroySurface, void*, void*)
NO_OP(SDL_EGL_UnloadLibrary, void*)
RETURN_CONSTANT(SDL_EGL_GetProcAddress, 0, void*, const char*)
RETURN_CONSTANT(SDL_EGL_SetSwapInterval, 0, void*, int)
RETURN_CONSTANT(SDL_EGL_GetSwapInterval, 0, void*)
// NOLINTEND(bugprone-reserved-identifier)
