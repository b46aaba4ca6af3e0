# The OpenGL ES driver: a shared library that libglvnd loads when egl_vendor.json names it.
pkg_check_modules(rastrum_khronos_headers REQUIRED egl glesv2 libglvnd)
pkg_check_modules(rastrum_x11 REQUIRED IMPORTED_TARGET x11-xcb xcb-shm)

# Adds the sources in the folders below this one. A unity build takes one folder at a time.
function(rastrum_add_folders target)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
  foreach(source IN LISTS sources)
    if(source MATCHES "_wide.cpp$")
      rastrum_wide_sources(${target} ${source})
    else()
      get_filename_component(folder ${source} DIRECTORY)
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${folder})
      target_sources(${target} PRIVATE ${source})
    endif()
  endforeach()
  set_property(TARGET ${target} PROPERTY UNITY_BUILD_MODE GROUP)
endfunction()

add_library(rastrum_gl MODULE)
rastrum_add_folders(rastrum_gl)
# Xlib's macros have names such as None and Bool.
set_property(SOURCE egl/xlib.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(rastrum_gl PRIVATE EGL_NO_PLATFORM_SPECIFIC_TYPES RASTRUM_VERSION="${PROJECT_VERSION}")
target_include_directories(rastrum_gl SYSTEM PRIVATE ${rastrum_khronos_headers_INCLUDE_DIRS})
if(TARGET rastrum_glsl)
  set_property(TARGET rastrum_glsl PROPERTY POSITION_INDEPENDENT_CODE ON)
endif()
target_link_libraries(rastrum_gl PRIVATE rastrum::raster $<TARGET_NAME_IF_EXISTS:rastrum_glsl> PkgConfig::rastrum_x11)
set_target_properties(rastrum_gl PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# It is never unloaded, since a program need not destroy its contexts, and their threads run this code.
target_link_options(rastrum_gl PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete)
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)  # A sanitizer's own functions are in the program.
  target_link_options(rastrum_gl PRIVATE LINKER:--no-undefined)
endif()

set(driver_path ${PROJECT_BINARY_DIR}/librastrum_gl.so)
configure_file(egl_vendor.json.in ${PROJECT_BINARY_DIR}/egl_vendor.json)
