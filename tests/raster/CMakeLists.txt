rastrum_test(raster_tests rastrum::raster
  cube_map_test.cpp
  fragment/interpolation_test.cpp
  geometry/vertex_input_test.cpp
  geometry/watertight_test.cpp
  schedule/renderer_test.cpp
  steps_test.cpp
  support/harness.cpp
  support/oracle.cpp
  target/output_test.cpp
  texture_oracle.cpp
  texture_test.cpp
  tile/coverage_test.cpp
  tile/depth_test.cpp
  trace/trace_test.cpp
  wild_coordinates_test.cpp)
rastrum_wide_sources(raster_tests simd/glsl_functions_test.cpp stepped_shader.cpp support/probe_shader.cpp)
