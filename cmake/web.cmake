include(cmake/licenses.cmake)

# The files of hot loops are optimized for speed, and all others for size. A manifest lists its own as `kernels`.
set(kernels src/core/field.cpp src/core/grid.cpp src/render/half_floats.cpp)
file(GLOB manifests RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS src/*/*/manifest.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manifests})
foreach(manifest ${manifests})
  file(READ ${manifest} json)
  string(JSON file_names ERROR_VARIABLE has_no_kernels GET "${json}" kernels)
  cmake_path(GET manifest PARENT_PATH directory)
  string(REGEX MATCHALL "[a-z0-9_]+\\.cpp" file_names "${file_names}")
  list(TRANSFORM file_names PREPEND ${directory}/)
  list(APPEND kernels ${file_names})
endforeach()
foreach(kernel ${kernels})
  if(NOT EXISTS ${PROJECT_SOURCE_DIR}/${kernel})
    message(FATAL_ERROR "${kernel} is listed in `kernels`, but does not exist.")
  endif()
endforeach()
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS "-O3;-fno-unroll-loops;-fno-vectorize")

# The port that ./dev built with embuilder. -sUSE_SDL=2 would download its source from GitHub.
target_link_libraries(swish_render PUBLIC SDL2)

add_executable(swish src/hosts/web/api.cpp src/hosts/web/sdl_overrides.cpp)
target_link_libraries(swish swish_render)
# An ES module would contain `new URL("swish.wasm", import.meta.url)`, which users' bundlers try to resolve.
set_target_properties(swish PROPERTIES SUFFIX .cjs)
target_link_options(swish PRIVATE
  -flto --no-entry -Wno-version-check
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_TRACK_ERRORS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0 -sGL_POOL_TEMP_BUFFERS=0 -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0
  -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sTEXTDECODER=2 -sPOLYFILL=0
  -sJS_MATH -sBINARYEN_EXTRA_PASSES=--traps-never-happen,--gufa,--converge,--merge-similar-functions,-Oz
  -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sINITIAL_HEAP=2MB -sSTACK_SIZE=256KB -sSUPPORT_LONGJMP=0
  -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_FUNCTIONS=_malloc,_calloc,_free,_strlen,_memchr,_memcmp,_sinf,_cosf
  -sEXPORTED_RUNTIME_METHODS=HEAPF32,UTF8ToString,stackSave,stackRestore)

# Redirects each SDL function that sdl_overrides.cpp names to its replacement there.
set(sdl_overrides ${PROJECT_SOURCE_DIR}/src/hosts/web/sdl_overrides.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sdl_overrides})
file(READ ${sdl_overrides} source)
string(REGEX MATCHALL "\\((SDL|Emscripten)_[A-Za-z_]+" wrap_options "${source}")
list(TRANSFORM wrap_options REPLACE "\\(" "-Wl,--wrap=")
target_link_options(swish PRIVATE ${wrap_options})

set(js_libraries ${PROJECT_SOURCE_DIR}/src/hosts/web/runtime_stubs.js ${PROJECT_SOURCE_DIR}/src/hosts/web/gl_bindings.js)
set_property(TARGET swish PROPERTY LINK_DEPENDS ${js_libraries})
list(TRANSFORM js_libraries PREPEND --js-library=)
target_link_options(swish PRIVATE ${js_libraries})

# Each optional file is a side module with its own copy of whatever it uses, so it needs none of the engine's symbols.
add_custom_target(swish_files DEPENDS swish)
set(modules_header ${PROJECT_SOURCE_DIR}/src/generated/modules.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules_header})
file(READ ${modules_header} modules)
string(REGEX MATCHALL "void register_[a-z]+" files "${modules}")
list(TRANSFORM files REPLACE "void register_" "")
list(REMOVE_ITEM files core all)
foreach(file ${files})
  add_executable(swish-${file} src/hosts/web/optional_file.cpp)
  target_compile_definitions(swish-${file} PRIVATE SWISH_REGISTER=register_${file})
  target_link_libraries(swish-${file} swish_sim)
  target_link_options(swish-${file} PRIVATE -flto -Wno-version-check -sSIDE_MODULE=2 -Wl,-Bsymbolic)
  set_target_properties(swish-${file} PROPERTIES SUFFIX .wasm)
  add_dependencies(swish_files swish-${file})
endforeach()
