rastrum_test(texture_tests raster_test_support
  ../format/format_oracle.cpp
  ../format/format_test.cpp
  cube_map_test.cpp
  random_texture.cpp
  render_to_texture_test.cpp
  sampling_test.cpp
  steps_test.cpp
  storage_test.cpp
  texture_calls_dispatch.cpp
  texture_oracle.cpp
  texture_test.cpp
  wild_coordinates_test.cpp)
rastrum_wide_sources(texture_tests stepped_shader.cpp texture_calls.cpp)
