# The program's parsers are compiled again, to spare building all the rest of it.
set(app_parsers
  app/batch/name_pattern.cpp
  app/cli/option_values.cpp)
list(TRANSFORM app_parsers PREPEND ${PROJECT_SOURCE_DIR}/)

find_package(nlohmann_json REQUIRED)
add_library(fuzz_targets STATIC captures.cpp drawing.cpp targets.cpp ${app_parsers})
target_compile_definitions(fuzz_targets PRIVATE RASTRUM_FUZZ_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")
target_link_libraries(fuzz_targets PUBLIC rastrum::scene rastrum_bench rastrum_capture PRIVATE nlohmann_json::nlohmann_json)

# Only the parsers and the host's side of drawing steer the fuzzer. Unlike options, these flags do not reach the
# wide sources, which they would slow down.
set_property(TARGET fuzz_targets rastrum_bench rastrum_capture rastrum_scene PROPERTY COMPILE_FLAGS -fsanitize=fuzzer-no-link)

add_custom_target(fuzzers)
foreach(name IN ITEMS camera capture gltf hdr image ktx2 mtl obj options ply stl)
  add_executable(fuzz_${name} entry.cpp)
  target_compile_definitions(fuzz_${name} PRIVATE RASTRUM_FUZZ_TARGET=${name})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_targets)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
