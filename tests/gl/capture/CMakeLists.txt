# Small OpenGL programs are captured, and their captures given to the real rastrum.
find_package(nlohmann_json REQUIRED)
pkg_check_modules(desktop_gl REQUIRED IMPORTED_TARGET egl gl)

foreach(program IN ITEMS engine student)
  add_executable(${program}_program programs/${program}.cpp)
  target_compile_features(${program}_program PRIVATE cxx_std_20)
  target_compile_definitions(${program}_program PRIVATE EGL_NO_PLATFORM_SPECIFIC_TYPES)
  target_compile_options(${program}_program PRIVATE -O0)
  target_link_libraries(${program}_program PRIVATE PkgConfig::desktop_gl)
endforeach()

rastrum_test(capture_tests rastrum_capture
  ../../fuzz/captures.cpp
  ../../scene/formats/fixtures.cpp
  black_screen_test.cpp
  capturing_test.cpp
  file_test.cpp)
target_link_libraries(capture_tests PRIVATE rastrum::scene nlohmann_json::nlohmann_json)
target_compile_options(capture_tests PRIVATE -O0)
target_compile_definitions(capture_tests PRIVATE
  RASTRUM_BINARY="$<TARGET_FILE:rastrum>"
  RASTRUM_ENGINE="$<TARGET_FILE:engine_program>"
  RASTRUM_STUDENT="$<TARGET_FILE:student_program>"
  RASTRUM_TESTS="${PROJECT_SOURCE_DIR}/tests")
add_dependencies(capture_tests rastrum rastrum_gl engine_program student_program)
