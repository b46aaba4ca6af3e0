# The readers are compiled a second time, with the sanitizers and without the renderer.
get_target_property(reader_sources rastrum_scene SOURCES)
list(FILTER reader_sources INCLUDE REGEX "/formats/")
set(model_sources animation deform file hdr_file image_file load_model model model_image pose world_bounds)
list(TRANSFORM model_sources REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/scene/\\1.cpp")

foreach(package IN ITEMS FastFloat fmt Iconv meshoptimizer nlohmann_json)
  find_package(${package} REQUIRED)
endforeach()
pkg_check_modules(fuzzed_libraries REQUIRED IMPORTED_TARGET draco libturbojpeg libwebp stb)

add_library(fuzzed_readers STATIC ${reader_sources} ${model_sources} ${PROJECT_SOURCE_DIR}/raster/thread_pool.cpp)
target_compile_features(fuzzed_readers PUBLIC cxx_std_20)
target_include_directories(fuzzed_readers PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(fuzzed_readers PUBLIC _GLIBCXX_ASSERTIONS)
target_compile_options(fuzzed_readers PUBLIC
  -O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
target_link_options(fuzzed_readers PUBLIC -fsanitize=fuzzer,address,undefined)
target_link_libraries(fuzzed_readers PUBLIC
  FastFloat::fast_float fmt::fmt Iconv::Iconv meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
  PkgConfig::fuzzed_libraries)

add_custom_target(fuzzers)
foreach(format IN ITEMS gltf hdr mtl obj ply stl)
  add_executable(fuzz_${format} fuzz_reader.cpp)
  target_compile_definitions(fuzz_${format} PRIVATE RASTRUM_FUZZED_FORMAT="${format}")
  target_link_libraries(fuzz_${format} PRIVATE fuzzed_readers)
  add_dependencies(fuzzers fuzz_${format})
endforeach()
