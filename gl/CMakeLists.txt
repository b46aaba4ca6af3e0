# The OpenGL driver: a shared library that libglvnd loads when egl_vendor.json names it, or as libGLX_rastrum.so.0.
pkg_check_modules(rastrum_khronos_headers REQUIRED egl gl glesv2 glx libglvnd)
pkg_check_modules(rastrum_x11 REQUIRED IMPORTED_TARGET x11 x11-xcb xcb-shm)

# Writes lists for C++ to include, of the constants and the calls in these of Khronos's headers:
# {0x0DE1, "GL_TEXTURE_2D"} into <name>_constants.inc, and CALL(glClear, "GLbitfield mask") into <name>_calls.inc.
find_path(RASTRUM_GLES_HEADERS GLES3/gl32.h HINTS ${rastrum_khronos_headers_INCLUDE_DIRS} REQUIRED)
function(rastrum_list_api name)
  foreach(header IN LISTS ARGN)
    file(READ ${RASTRUM_GLES_HEADERS}/${header} text)
    string(APPEND all "${text}")
  endforeach()
  string(REGEX MATCHALL "GL_[A-Za-z0-9_]+[ \t]+0x[0-9A-F]+" constants "${all}")
  list(FILTER constants EXCLUDE REGEX "_BIT[ \t_]|0x.....")
  list(TRANSFORM constants REPLACE "([^ \t]+)[ \t]+(.+)" [[{\2, "\1"}]])
  string(REGEX MATCHALL "gl[A-Za-z0-9_]+ \\([^)]*\\)" calls "${all}")
  list(TRANSFORM calls REPLACE "([^ ]+) \\((.*)\\)" [[CALL(\1, "\2")]])
  foreach(kind IN ITEMS constants calls)
    list(JOIN ${kind} ",\n" text)
    file(CONFIGURE OUTPUT ${name}_${kind}.inc CONTENT "${text}\n")
  endforeach()
endfunction()

rastrum_list_api(api GLES3/gl32.h GLES2/gl2ext.h GL/glcorearb.h GL/gl.h)

add_library(rastrum_gl MODULE)
rastrum_add_folders(rastrum_gl)
# Xlib's macros have names such as None and Bool, and the stand-ins are slow to compile but never change.
set_property(SOURCE x11/xlib.cpp core/stand_ins.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
set_property(SOURCE core/stand_ins.cpp PROPERTY COMPILE_OPTIONS -O0 -g0 -fno-sanitize=all)
target_compile_definitions(rastrum_gl PRIVATE EGL_NO_PLATFORM_SPECIFIC_TYPES RASTRUM_VERSION="${PROJECT_VERSION}")
target_include_directories(rastrum_gl SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${rastrum_khronos_headers_INCLUDE_DIRS})
target_link_libraries(rastrum_gl PRIVATE rastrum::glsl rastrum_capture PkgConfig::rastrum_x11)
set_target_properties(rastrum_gl PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# It is never unloaded, since a program need not destroy its contexts, and their threads run this code.
target_link_options(rastrum_gl PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete)
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)  # A sanitizer's own functions are in the program.
  target_link_options(rastrum_gl PRIVATE LINKER:--no-undefined)
endif()

file(CREATE_LINK librastrum_gl.so ${PROJECT_BINARY_DIR}/libGLX_rastrum.so.0 SYMBOLIC)
set(driver_path ${PROJECT_BINARY_DIR}/librastrum_gl.so)
configure_file(egl_vendor.json.in ${PROJECT_BINARY_DIR}/egl_vendor.json)
