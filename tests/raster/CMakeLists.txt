rastrum_test(raster_tests rastrum::raster
  coverage_test.cpp
  depth_test.cpp
  harness.cpp
  interpolation_test.cpp
  oracle.cpp
  output_test.cpp
  renderer_test.cpp
  trace_test.cpp
  vertex_input_test.cpp
  watertight_test.cpp)
rastrum_wide_sources(raster_tests probe_shader.cpp simd/glsl_functions_test.cpp)
add_subdirectory(texture)
