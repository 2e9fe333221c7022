# Copies the license of each component that is compiled into the wasm files to licenses/COMPONENT.txt, from
# which tools/license-notices.mjs writes the notices.
set(license_directory ${PROJECT_BINARY_DIR}/licenses)
file(REMOVE_RECURSE ${license_directory})
file(MAKE_DIRECTORY ${license_directory})

# Sets `output_variable` to the component's name and version, from a directory named NAME-VERSION.
function(swish_get_component_name source_directory output_variable)
  cmake_path(GET source_directory FILENAME name)
  string(REPLACE "-" " " ${output_variable} ${name})
  return(PROPAGATE ${output_variable})
endfunction()

function(swish_copy_license component path)
  file(COPY_FILE ${path} "${license_directory}/${component}.txt")
endfunction()

swish_fetch_source(sdl2 sdl2_directory)
swish_get_component_name(${sdl2_directory} component)
swish_copy_license(${component} ${sdl2_directory}/LICENSE.txt)
swish_get_component_name(${box2d_directory} component)
swish_copy_license(${component} ${box2d_directory}/LICENSE)

swish_copy_license("Emscripten ${EMSCRIPTEN_VERSION}" ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
swish_copy_license(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
swish_copy_license("libc++ and compiler-rt" ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT)

# glm offers two licenses, in its manual. Swish uses the MIT license.
file(READ ${glm_directory}/manual.md manual)
if(NOT manual MATCHES "### (The MIT License[^!]+)")
  message(FATAL_ERROR "${glm_directory}/manual.md has no section 'The MIT License'.")
endif()
set(glm_license "${CMAKE_MATCH_1}")
swish_get_component_name(${glm_directory} component)
file(WRITE "${license_directory}/${component}.txt" "${glm_license}")
