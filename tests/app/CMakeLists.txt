find_package(nlohmann_json REQUIRED)
rastrum_test(app_tests rastrum_app
  ../scene/formats/fixtures.cpp
  command_line_test.cpp
  info_test.cpp
  output_file_test.cpp
  viewer_test.cpp)
target_link_libraries(app_tests PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(app_tests PRIVATE RASTRUM_BINARY="$<TARGET_FILE:rastrum>")
add_dependencies(app_tests rastrum)
