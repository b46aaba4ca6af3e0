find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

add_library(rastrum_raster STATIC
  blit.cpp
  draw.cpp
  format/srgb_table.cpp
  frame.cpp
  framebuffer.cpp
  geometry.cpp
  geometry/binning.cpp
  geometry/vertex_range.cpp
  geometry_shader.cpp
  image_view.cpp
  memory/large_array.cpp
  pipeline.cpp
  render_pass.cpp
  renderer.cpp
  schedule/cpu_quota.cpp
  schedule/schedule.cpp
  simd/target.cpp
  target/tile_layout.cpp
  texture.cpp
  texture/border.cpp
  texture/from_images.cpp
  thread_pool.cpp
  trace/geometry_trace.cpp
  trace/image_trace.cpp
  trace/pixel_trace.cpp
  trace/replay.cpp
  transform_feedback.cpp
  shader_source.cpp
  trace/shader_steps.cpp
  trace/variable_image.cpp)
add_library(rastrum::raster ALIAS rastrum_raster)
# A user's shaders must be compiled for the same targets.
set_target_properties(rastrum_raster PROPERTIES
  RASTRUM_SIMD_TARGETS "${RASTRUM_SIMD_TARGETS}"
  EXPORT_PROPERTIES RASTRUM_SIMD_TARGETS)
rastrum_wide_sources(rastrum_raster
  format/codec.cpp
  format/conversion.cpp
  fragment/built_ins.cpp
  fragment/fragment_shading.cpp
  fragment/interpolation.cpp
  fragment/pixel_packing.cpp
  fragment/quad_sorting.cpp
  fragment/qualified_varyings.cpp
  fragment/visibility.cpp
  geometry/capture.cpp
  geometry/clipping.cpp
  geometry/geometry_pass.cpp
  geometry/polygon_mode.cpp
  geometry/primitive_pass.cpp
  geometry/vertex_input.cpp
  geometry/vertex_pass.cpp
  target/clear_region.cpp
  target/load_store.cpp
  target/output.cpp
  target/sorted_blending.cpp
  texture/any_format.cpp
  texture/interleaved_rows.cpp
  texture/lookup.cpp
  texture/resampling.cpp
  texture/sample_2d.cpp
  texture/sample_cube.cpp
  tile/deferred_route.cpp
  tile/immediate_route.cpp
  tile/setup.cpp
  tile/tile_pass.cpp
  trace/counted_route.cpp
  trace/observed_output.cpp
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
# It goes into shared libraries too, such as the OpenGL driver, and calls within it stay direct there.
set_property(TARGET rastrum_raster PROPERTY POSITION_INDEPENDENT_CODE ON)
target_compile_options(rastrum_raster PRIVATE -fno-semantic-interposition)
