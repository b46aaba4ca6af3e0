add_library(raster_test_support STATIC support/harness.cpp support/oracle.cpp)
rastrum_wide_sources(raster_test_support support/probe_shader.cpp)
target_link_libraries(raster_test_support PUBLIC rastrum::raster)

rastrum_test(raster_tests raster_test_support
  fragment/interpolation_test.cpp
  geometry/assembly_test.cpp
  geometry/capture_test.cpp
  geometry/geometry_shader_test.cpp
  geometry/polygon_mode_test.cpp
  geometry/shader_interface_test.cpp
  geometry/vertex_input_test.cpp
  geometry/watertight_test.cpp
  misuse_test.cpp
  schedule/cpu_quota_test.cpp
  schedule/renderer_test.cpp
  support/oracle_canvas.cpp
  support/oracle_formats.cpp
  support/pipeline_harness.cpp
  target/logic_op_test.cpp
  target/output_test.cpp
  target/render_pass_test.cpp
  target/sorted_blending_test.cpp
  tile/coverage_test.cpp
  tile/depth_test.cpp
  tile/hi_z_test.cpp
  trace/any_pass_test.cpp
  trace/trace_test.cpp)
rastrum_wide_sources(raster_tests
  simd/glsl_functions_test.cpp
  support/geometry_shaders.cpp
  support/pipeline_shaders.cpp)

# Apple's linker cannot wrap a symbol.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_sources(raster_tests PRIVATE schedule/allocation_test.cpp)
  target_link_options(raster_tests PRIVATE
    LINKER:--wrap=posix_memalign,--wrap=_Znwm,--wrap=_Znam,--wrap=_ZnwmSt11align_val_t)
endif()

add_subdirectory(texture)
