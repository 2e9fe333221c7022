find_library(EXIF_LIBRARY exif REQUIRED)
target_link_libraries(swish_render PUBLIC SDL2::SDL2 ${GLES_LIBRARY})

swish_add_header_library(stb)
file(CONFIGURE OUTPUT ${generated_directory}/stb.cpp CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STBI_FAILURE_USERMSG
#include <stb_image.h>
#include <stb_image_resize2.h>
]])
add_library(stb STATIC ${generated_directory}/stb.cpp)
target_compile_options(stb PRIVATE -O1 -w -fno-sanitize=all)
target_link_libraries(stb PUBLIC stb_headers)

add_library(swish_desktop STATIC src/hosts/desktop/image_file.cpp src/hosts/desktop/viewer.cpp)
target_link_libraries(swish_desktop PUBLIC swish_render stb ${EXIF_LIBRARY})

add_executable(swish-viewer src/hosts/desktop/main.cpp)
target_link_libraries(swish-viewer swish_desktop)
