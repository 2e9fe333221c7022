# Box2D, for the glass effect. Its assertions are on only under the sanitizers, where NDEBUG is not defined.
swish_fetch_source(box2d box2d_directory)
file(GLOB box2d_sources ${box2d_directory}/src/collision/*.cpp ${box2d_directory}/src/common/*.cpp ${box2d_directory}/src/dynamics/*.cpp)
# RigidBodies disables continuous collision detection. A constant condition lets the linker remove its solver.
file(READ ${box2d_directory}/src/dynamics/b2_world.cpp source)
string(REPLACE "if (m_continuousPhysics &&" "if (false &&" source "${source}")
file(CONFIGURE OUTPUT ${generated_directory}/b2_world.cpp CONTENT "@source@" @ONLY)
list(TRANSFORM box2d_sources REPLACE ".*/b2_world\\.cpp" ${generated_directory}/b2_world.cpp)
add_library(box2d STATIC ${box2d_sources})
target_include_directories(box2d SYSTEM PUBLIC ${box2d_directory}/include PRIVATE ${box2d_directory}/src ${box2d_directory}/src/dynamics)
# Shards are densely packed, so Box2D's default AABB margins yield many broad-phase pairs that never collide.
file(CONFIGURE OUTPUT ${generated_directory}/box2d_margins.h CONTENT [[
#include <box2d/b2_common.h>
#undef b2_aabbExtension
#undef b2_aabbMultiplier
#define b2_aabbExtension 0.02f
#define b2_aabbMultiplier 1.0f
]])
target_compile_options(box2d PRIVATE -w -include ${generated_directory}/box2d_margins.h)
set_target_properties(box2d PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(EMSCRIPTEN)
  target_compile_options(box2d PRIVATE -O2 -fno-c++-static-destructors)
endif()
target_link_libraries(swish_sim PRIVATE box2d)
