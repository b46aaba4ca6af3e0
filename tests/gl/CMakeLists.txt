# These are programs like any other: they link libglvnd, and reach the driver through it.
find_package(Threads REQUIRED)
pkg_check_modules(gles REQUIRED IMPORTED_TARGET egl gl glesv2 x11 xcb)

rastrum_test(gl_tests PkgConfig::gles)
rastrum_add_folders(gl_tests)
target_compile_features(gl_tests PRIVATE cxx_std_20)
target_compile_definitions(gl_tests PRIVATE
  EGL_NO_PLATFORM_SPECIFIC_TYPES RASTRUM_EGL_VENDOR="${PROJECT_BINARY_DIR}/egl_vendor.json"
  RASTRUM_DESKTOP_CLIENT="$<TARGET_FILE:desktop_client>")
rastrum_list_api(gl3 GLES3/gl3.h)
target_include_directories(gl_tests PRIVATE ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gl_tests PRIVATE Threads::Threads)
# libGLX searches for the driver, and only the older kind of run path applies to a library's search.
target_link_options(gl_tests PRIVATE LINKER:--disable-new-dtags LINKER:-rpath,${PROJECT_BINARY_DIR})
add_dependencies(gl_tests rastrum_gl desktop_client)

add_executable(desktop_client desktop_client.cpp)
target_link_libraries(desktop_client PRIVATE PkgConfig::gles)

add_executable(gl_client client.cpp)
target_link_libraries(gl_client PRIVATE PkgConfig::gles)
add_dependencies(gl_client rastrum_gl)
add_test(NAME shader_cache COMMAND ${CMAKE_COMMAND} -DCLIENT=$<TARGET_FILE:gl_client>
  -DVENDOR=${PROJECT_BINARY_DIR}/egl_vendor.json -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/shader_cache
  -P ${CMAKE_CURRENT_SOURCE_DIR}/shader_cache.cmake)
