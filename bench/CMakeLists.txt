find_package(nlohmann_json REQUIRED)

add_library(rastrum_bench STATIC
  builders.cpp
  machine.cpp
  moving_workloads.cpp
  report_text.cpp
  scene_workloads.cpp
  stage_workloads.cpp
  suite.cpp
  timing.cpp
  workload.cpp
  report_json.cpp)
target_link_libraries(rastrum_bench PUBLIC rastrum::scene PRIVATE nlohmann_json::nlohmann_json)

option(RASTRUM_BUILD_BENCH_TOOLS "Build the OpenGL peer and the micro-benchmarks" OFF)
if(RASTRUM_BUILD_BENCH_TOOLS)
  find_package(benchmark REQUIRED)
  find_package(CLI11 REQUIRED)
  find_package(OpenGL REQUIRED COMPONENTS EGL OpenGL)

  add_executable(rastrum_peer peer/gl_context.cpp peer/gl_painter.cpp peer/main.cpp)
  target_link_libraries(rastrum_peer PRIVATE rastrum_bench CLI11::CLI11 OpenGL::EGL OpenGL::OpenGL)

  find_package(fmt REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(rastrum_gles REQUIRED IMPORTED_TARGET egl glesv2)
  add_executable(rastrum_glsl_shaders glsl_shaders.cpp)
  target_compile_features(rastrum_glsl_shaders PRIVATE cxx_std_20)
  target_link_libraries(rastrum_glsl_shaders PRIVATE PkgConfig::rastrum_gles fmt::fmt)

  add_executable(rastrum_first_frame first_frame.cpp)
  target_compile_features(rastrum_first_frame PRIVATE cxx_std_20)
  target_link_libraries(rastrum_first_frame PRIVATE PkgConfig::rastrum_gles)

  pkg_check_modules(rastrum_xlib REQUIRED IMPORTED_TARGET x11)
  add_executable(rastrum_gl_calls gl_calls/draw_cases.cpp gl_calls/image_cases.cpp gl_calls/main.cpp gl_calls/context.cpp)
  target_compile_features(rastrum_gl_calls PRIVATE cxx_std_20)
  target_include_directories(rastrum_gl_calls PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(rastrum_gl_calls PRIVATE PkgConfig::rastrum_gles PkgConfig::rastrum_xlib fmt::fmt)

  add_executable(rastrum_inner_loops inner_loops_main.cpp)
  rastrum_wide_sources(rastrum_inner_loops inner_loops.cpp pass_chain.cpp)
  target_link_libraries(rastrum_inner_loops PRIVATE rastrum::raster benchmark::benchmark)
endif()
