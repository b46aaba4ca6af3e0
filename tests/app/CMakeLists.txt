find_package(nlohmann_json REQUIRED)
find_package(tinyexr REQUIRED)
rastrum_test(app_tests rastrum_app
  ../scene/formats/fixtures.cpp
  batch/batch_test.cpp
  cli/command_line_test.cpp
  commands/info_test.cpp
  formats/data_outputs_test.cpp
  formats/formats_test.cpp
  inspector/inspector_test.cpp
  io/output_file_test.cpp
  io/shortage_test.cpp
  window/viewer_test.cpp)
pkg_check_modules(webp_demux REQUIRED IMPORTED_TARGET libwebpdemux)
target_link_libraries(app_tests PRIVATE nlohmann_json::nlohmann_json PkgConfig::webp_demux tinyexr::tinyexr)
target_compile_definitions(app_tests PRIVATE RASTRUM_BINARY="$<TARGET_FILE:rastrum>")
add_dependencies(app_tests rastrum)
if(RASTRUM_BUILD_GLSL)
  target_sources(app_tests PRIVATE glsl/live_shader_test.cpp)
endif()
if(RASTRUM_BUILD_GL)
  target_sources(app_tests PRIVATE commands/run_test.cpp)
  target_compile_definitions(app_tests PRIVATE RASTRUM_GL_CLIENT="$<TARGET_FILE:gl_client>")
  add_dependencies(app_tests gl_client)
endif()
# It takes longest, so CTest should start it first.
set_property(TEST app_tests PROPERTY COST 100)
