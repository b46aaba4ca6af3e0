find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(app_libraries REQUIRED IMPORTED_TARGET imgui libdeflate sdl2)

# Everything but main(), so that tests can link it.
add_library(rastrum_app STATIC
  command_line.cpp
  commands/bench.cpp
  commands/bench_suite.cpp
  commands/explain.cpp
  commands/info.cpp
  commands/lessons.cpp
  commands/render.cpp
  commands/step.cpp
  commands/view.cpp
  lesson_subject.cpp
  model_subject.cpp
  option_values.cpp
  output_file.cpp
  png.cpp
  studio.cpp
  subject.cpp
  window/controls.cpp
  window/display.cpp
  window/inspector_panel.cpp
  window/lesson_panel.cpp
  window/loader.cpp
  window/model_panel.cpp
  window/overlay.cpp
  window/panel.cpp
  window/viewer.cpp
  window/viewer_state.cpp)
target_sources(rastrum_app PRIVATE
  inspector/charts.cpp
  inspector/diorama.cpp
  inspector/empty_picture.cpp
  inspector/overlays.cpp
  inspector/page.cpp
  inspector/probe.cpp
  inspector/report_html.cpp
  inspector/report_json.cpp
  inspector/report_text.cpp
  inspector/session.cpp
  inspector/sheet.cpp
  inspector/sketch.cpp
  inspector/spaces.cpp
  inspector/stages/01_vertex_input.cpp
  inspector/stages/02_vertex_shader.cpp
  inspector/stages/03_clipping.cpp
  inspector/stages/04_divide.cpp
  inspector/stages/05_culling.cpp
  inspector/stages/06_coverage.cpp
  inspector/stages/07_interpolation.cpp
  inspector/stages/08_depth_stencil.cpp
  inspector/stages/09_fragment_shader.cpp
  inspector/stages/10_blending.cpp
  inspector/texture_figures.cpp
  inspector/wording.cpp)
rastrum_wide_sources(rastrum_app inspector/sketch_shader.cpp window/overlay_shader.cpp)
target_link_libraries(rastrum_app
  PUBLIC rastrum::scene rastrum_bench rastrum_lessons PkgConfig::app_libraries
  PRIVATE rastrum_assets CLI11::CLI11 nlohmann_json::nlohmann_json)
set_property(SOURCE command_line.cpp PROPERTY COMPILE_DEFINITIONS RASTRUM_VERSION="${PROJECT_VERSION}")
# GCC vectorizes the copy to the screen only from this level on.
set_property(SOURCE window/display.cpp PROPERTY COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)

add_executable(rastrum main.cpp)
target_link_libraries(rastrum PRIVATE rastrum_app)
