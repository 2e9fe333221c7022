# Sets `output_variable` to the directory of a dependency's pinned source, and downloads it if necessary.
function(swish_fetch_source name output_variable)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/fetch-source ${name} OUTPUT_VARIABLE directory
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${output_variable} ${directory} PARENT_SCOPE)
endfunction()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/fetch-source)

# Adds the target NAME_headers for a header-only library, and sets NAME_directory.
function(swish_add_header_library name)
  swish_fetch_source(${name} ${name}_directory)
  add_library(${name}_headers INTERFACE)
  target_include_directories(${name}_headers SYSTEM INTERFACE ${${name}_directory})
  return(PROPAGATE ${name}_directory)
endfunction()
