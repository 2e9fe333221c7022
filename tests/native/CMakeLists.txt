find_package(GTest REQUIRED)
include(GoogleTest)
# The libraries keep their own optimization level; the tests only need to compile quickly.
add_compile_options(-O1)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(swish_test_support STATIC ${support_sources})
target_include_directories(swish_test_support PUBLIC .)
target_link_libraries(swish_test_support PUBLIC swish_sim GTest::gtest_main)
target_compile_definitions(swish_test_support PUBLIC SWISH_FIXTURES_DIRECTORY="${PROJECT_SOURCE_DIR}/tests/fixtures")
target_precompile_headers(swish_test_support PRIVATE <gtest/gtest.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)

if(SWISH_SANITIZE)
  # These ten-minute simulations test appearance, not memory safety, and are very slow under the sanitizers.
  set(filter TEST_FILTER -LongAutoplay.*)
endif()

function(swish_add_tests name directory)
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} swish_test_support ${ARGN})
  target_precompile_headers(${name} REUSE_FROM swish_test_support)
  gtest_discover_tests(${name} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 ${filter} PROPERTIES LABELS ${directory})
endfunction()

swish_add_tests(swish_sim_tests sim)
swish_add_tests(swish_hash_tests hash)
if(NOT TARGET swish_render)
  return()
endif()

file(CONFIGURE OUTPUT ${generated_directory}/stb_write.cpp CONTENT [[
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
]])
add_library(stb_write STATIC ${generated_directory}/stb_write.cpp)
target_compile_options(stb_write PRIVATE -O0 -w -fno-sanitize=all)
target_link_libraries(stb_write PUBLIC stb_headers)
swish_add_tests(swish_render_tests render swish_desktop stb_write)

find_program(GLSLANG_VALIDATOR glslangValidator REQUIRED)
swish_add_tests(swish_shader_tests shaders swish_render ${CMAKE_DL_LIBS})
target_sources(swish_shader_tests PRIVATE render/offscreen_renderer.cpp)
set_source_files_properties(shaders/composed_shaders_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "SWISH_GLSLANG_VALIDATOR=\"${GLSLANG_VALIDATOR}\";SWISH_EMBEDDED_SHADER_DIRECTORY=\"${generated_directory}/shaders\"")
