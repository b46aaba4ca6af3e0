find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

add_library(rastrum_raster STATIC
  frame.cpp
  framebuffer.cpp
  geometry.cpp
  large_array.cpp
  pipeline.cpp
  renderer.cpp
  simd/target.cpp
  stages/binning.cpp
  stages/schedule.cpp
  texture/mip_chain.cpp
  texture/texture.cpp
  thread_pool.cpp
  trace/geometry_trace.cpp
  trace/image_trace.cpp
  trace/pixel_trace.cpp
  trace/replay.cpp)
add_library(rastrum::raster ALIAS rastrum_raster)
# A user's shaders must be compiled for the same targets.
set_target_properties(rastrum_raster PROPERTIES
  RASTRUM_SIMD_TARGETS "${RASTRUM_SIMD_TARGETS}"
  EXPORT_PROPERTIES RASTRUM_SIMD_TARGETS)
rastrum_wide_sources(rastrum_raster
  stages/clipping.cpp
  stages/fragment_shading.cpp
  stages/interpolation.cpp
  stages/output.cpp
  stages/pixel_packing.cpp
  stages/primitive_pass.cpp
  stages/quad_sorting.cpp
  stages/resolve.cpp
  stages/setup.cpp
  stages/tile_pass.cpp
  stages/vertex_pass.cpp
  stages/visibility.cpp
  texture/columns.cpp
  texture/sample_2d.cpp
  texture/sample_cube.cpp
  texture/sample_shadow.cpp
  texture/shrink_level.cpp
  trace/single_stages.cpp)

target_compile_features(rastrum_raster PUBLIC cxx_std_20)
target_include_directories(rastrum_raster PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
foreach(simd IN LISTS RASTRUM_SIMD_TARGETS)
  string(TOUPPER ${simd} simd)
  target_compile_definitions(rastrum_raster PUBLIC RASTRUM_HAS_${simd})
endforeach()
# A fused multiply-add rounds once, not twice, so it would change the bytes on the CPUs that have one.
target_compile_options(rastrum_raster PUBLIC -ffp-contract=off)
target_link_libraries(rastrum_raster PUBLIC glm::glm fmt::fmt hwy::hwy Threads::Threads)
