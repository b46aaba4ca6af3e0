rastrum_test(glsl_tests rastrum::glsl
  cache/cache_test.cpp
  link/desktop_linkage_test.cpp
  link/linkage_test.cpp
  parse/parser_test.cpp
  preprocess/preprocessor_test.cpp
  run/built_in_variables_test.cpp
  run/desktop_test.cpp
  run/geometry_shader_test.cpp
  run/texture_reads_test.cpp
  run/tiers_test.cpp
  support/kernel.cpp
  support/random_program.cpp
  translate/control_flow_test.cpp
  translate/functions_test.cpp
  translate/memory_test.cpp)
target_sources(glsl_tests PRIVATE debug/stepping_test.cpp)
rastrum_wide_sources(glsl_tests support/cpp_formulas.cpp)
