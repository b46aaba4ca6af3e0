find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(app_libraries REQUIRED IMPORTED_TARGET libdeflate)

# Everything but main(), so that tests can link it.
add_library(rastrum_app STATIC
  command_line.cpp
  commands/bench.cpp
  commands/info.cpp
  commands/render.cpp
  model_subject.cpp
  option_values.cpp
  output_file.cpp
  png.cpp
  studio.cpp
  subject.cpp)
target_link_libraries(rastrum_app
  PUBLIC rastrum::scene PkgConfig::app_libraries
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
set_property(SOURCE command_line.cpp PROPERTY COMPILE_DEFINITIONS RASTRUM_VERSION="${PROJECT_VERSION}")

add_executable(rastrum main.cpp)
target_link_libraries(rastrum PRIVATE rastrum_app)
