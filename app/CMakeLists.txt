include(GNUInstallDirs)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tinyexr REQUIRED)
pkg_check_modules(app_libraries REQUIRED IMPORTED_TARGET cgif imgui fontconfig freetype2 libdeflate libturbojpeg libwebp sdl2)
find_path(RASTRUM_DEJAVU_FOLDER DejaVuSansMono.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
  PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF)

# Everything but the command line, so that tests can link it.
add_library(rastrum_app STATIC
  batch/animation_writer.cpp
  batch/comparison.cpp
  batch/frame_renderer.cpp
  batch/job.cpp
  batch/model_task.cpp
  batch/name_pattern.cpp
  batch/output_stream.cpp
  batch/report.cpp
  batch/scheduler.cpp
  batch/sequence.cpp
  batch/sources.cpp
  cli/option_values.cpp
  commands/bench.cpp
  commands/bench_suite.cpp
  commands/explain.cpp
  commands/info.cpp
  commands/lessons.cpp
  commands/offscreen_renderer.cpp
  commands/render.cpp
  commands/run.cpp
  commands/step.cpp
  commands/view.cpp
  fonts/font_atlas.cpp
  formats/exr.cpp
  formats/gif.cpp
  formats/jpeg.cpp
  formats/palette.cpp
  formats/picture.cpp
  formats/png.cpp
  formats/surface_data.cpp
  formats/webp.cpp
  io/console.cpp
  io/escape.cpp
  io/input_set.cpp
  io/output_file.cpp
  io/part_file.cpp
  io/signals.cpp
  subject/capture_subject.cpp
  subject/lesson_subject.cpp
  subject/model_subject.cpp
  subject/subject.cpp
  window/capture_panel.cpp
  window/controls.cpp
  window/display.cpp
  window/inspector_panel.cpp
  window/lesson_panel.cpp
  window/loader.cpp
  window/model_panel.cpp
  window/overlay.cpp
  window/panel.cpp
  window/viewer.cpp
  window/viewer_state.cpp
  window/widgets.cpp)
target_sources(rastrum_app PRIVATE
  inspector/empty_picture.cpp
  inspector/figures/canvas.cpp
  inspector/figures/charts.cpp
  inspector/figures/diagram_3d.cpp
  inspector/figures/figure_grid.cpp
  inspector/figures/texture_figures.cpp
  inspector/frame_capture.cpp
  inspector/idle_overrides.cpp
  inspector/normals.cpp
  inspector/overlays.cpp
  inspector/page.cpp
  inspector/reports/html.cpp
  inspector/reports/json.cpp
  inspector/reports/text.cpp
  inspector/session.cpp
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
  inspector/wording.cpp)
target_sources(rastrum_app PRIVATE
  inspector/captured_camera.cpp
  inspector/diagnosis/diagnosis.cpp
  inspector/diagnosis/evidence.cpp
  inspector/diagnosis/fates.cpp
  inspector/diagnosis/inputs.cpp
  inspector/figures/resource_images.cpp
  inspector/passes.cpp
  inspector/resources.cpp)
target_sources(rastrum_app PRIVATE
  glsl/glsl_program.cpp
  io/library_folder.cpp
  glsl/live_shader.cpp
  glsl/outline.cpp
  glsl/provided.cpp
  glsl/shader_files.cpp
  glsl/syntax.cpp
  glsl/uniform_setting.cpp
  inspector/cpp_shaders.cpp
  inspector/shader_view.cpp
  subject/shaded_lesson.cpp
  subject/shaded_model.cpp
  subject/shader_subject.cpp
  window/code_view.cpp
  window/debugger_panel.cpp
  window/shader_panel.cpp)

# The inspector shows the source of the C++ shaders.
file(GLOB shader_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ../scene/shad*/* ../scene/lessons/kit.h)
foreach(file IN LISTS shader_files)
  file(READ ../${file} text)
  if(text MATCHES " (vertex|fragment)\\(")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../${file})
    string(APPEND shader_entries "{\"${file}\", R\"source(${text})source\"},\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT shader_files.inc CONTENT "@shader_entries@" @ONLY)
set_property(SOURCE inspector/cpp_shaders.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

rastrum_wide_sources(rastrum_app inspector/figures/canvas_shader.cpp subject/picture_shader.cpp window/overlay_shader.cpp)
target_link_libraries(rastrum_app
  PUBLIC rastrum::scene rastrum_bench rastrum_capture rastrum_lessons PkgConfig::app_libraries
  PRIVATE rastrum_assets nlohmann_json::nlohmann_json tinyexr::tinyexr ${CMAKE_DL_LIBS})
file(RELATIVE_PATH libraries_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/rastrum)
set_property(SOURCE io/library_folder.cpp glsl/glsl_program.cpp glsl/plugin.cpp PROPERTY COMPILE_DEFINITIONS
  RASTRUM_LIBRARIES_FROM_PROGRAM="${libraries_from_program}" RASTRUM_VERSION="${PROJECT_VERSION}")
target_compile_definitions(rastrum_app PRIVATE RASTRUM_DEJAVU_FOLDER="${RASTRUM_DEJAVU_FOLDER}")
# GCC vectorizes the copy to the screen only from this level on.
set_property(SOURCE window/display.cpp PROPERTY COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)

# CLI11 is slow to compile, so only these sources include it.
add_executable(rastrum cli/command_line.cpp cli/picture_options.cpp cli/render_options.cpp main.cpp cli/manual.cpp)
target_compile_definitions(rastrum PRIVATE RASTRUM_VERSION="${PROJECT_VERSION}")
# Of Highway, only the headers are used.
target_link_options(rastrum PRIVATE $<$<NOT:$<PLATFORM_ID:Darwin>>:LINKER:--as-needed>)
target_link_libraries(rastrum PRIVATE rastrum_app CLI11::CLI11)

# The GLSL compiler is loaded on demand. The program exports its pipeline, so that both share one.
if(RASTRUM_BUILD_GLSL)
  add_library(rastrum_glsl_plugin MODULE glsl/plugin.cpp)
  target_link_libraries(rastrum_glsl_plugin PRIVATE rastrum::glsl)
  target_link_options(rastrum_glsl_plugin PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/glsl/plugin.map)
  set_target_properties(rastrum_glsl_plugin PROPERTIES
    OUTPUT_NAME rastrum_glsl
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/glsl/plugin.map)
  target_link_options(rastrum_app INTERFACE LINKER:--export-dynamic-symbol=_ZN7rastrum*)
  add_dependencies(rastrum rastrum_glsl_plugin)
endif()
