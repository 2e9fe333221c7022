// The entry point of an optional wasm file, which web/engine/optional-files.ts links to the running engine. A
// side module has no C++ runtime library, so this file defines the few symbols that the containers require.
#include <cstdlib>
#include <new>

#include "generated/modules.hpp"

#ifdef __EMSCRIPTEN__
extern "C" __attribute__((used, visibility("default"))) void register_file(swish::Registry* registry) {
  swish::SWISH_REGISTER(*registry);
}

void* operator new(std::size_t size) {
  void* memory = std::malloc(size);
  if (memory == nullptr) __builtin_trap();
  return memory;
}
void* operator new[](std::size_t size) { return operator new(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void abort() { __builtin_trap(); }
extern "C" void __cxa_pure_virtual() { __builtin_trap(); }
extern "C" int __cxa_atexit(void (* /*destructor*/)(void*), void* /*object*/, void* /*file*/) { return 0; }
// NOLINTEND(bugprone-reserved-identifier)
#endif
