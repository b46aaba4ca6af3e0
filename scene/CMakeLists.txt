pkg_check_modules(rastrum_decoders REQUIRED IMPORTED_TARGET draco libturbojpeg libwebp libzstd stb)

add_library(rastrum_scene STATIC
  animation.cpp
  asset.cpp
  calibration.cpp
  camera.cpp
  camera_file.cpp
  drawing/draw_list.cpp
  drawing/glass_layers.cpp
  drawing/material_maps.cpp
  drawing/posed_model.cpp
  drawing/prepared_model.cpp
  drawing/render_queues.cpp
  drawing/stray_vertices.cpp
  file.cpp
  framing.cpp
  image_file.cpp
  labels.cpp
  load_model.cpp
  mesh/edges.cpp
  mesh/equal_positions.cpp
  mesh/local_origin.cpp
  mesh/point_spacing.cpp
  mesh/polygon_mesh.cpp
  mesh/repair.cpp
  mesh/smooth_normals.cpp
  mesh/tangents.cpp
  mesh/triangulate.cpp
  mesh/twin_faces.cpp
  mesh_arrays.cpp
  model.cpp
  model_image.cpp
  model_painter.cpp
  pose.cpp
  posing/deform.cpp
  posing/world_bounds.cpp
  shading/pass_uniforms.cpp
  shading/punctual_lights.cpp
  shadows/ambient_occlusion.cpp
  shadows/casters.cpp
  shadows/ground.cpp
  shadows/scene_shadows.cpp
  shadows/shadow_map.cpp
  render_settings.cpp
  scene.cpp
  scene_renderer.cpp
  sky.cpp
  straight_alpha.cpp
  surface_images.cpp
  text/tokenizer.cpp
  text/typed_value.cpp)
rastrum_wide_sources(rastrum_scene
  shading/classic.cpp
  shading/environment.cpp
  shading/extras.cpp
  shading/label_shader.cpp
  shading/pbr.cpp
  shadows/caster_shader.cpp
  shadows/ground_shaders.cpp
  shadows/horizons.cpp)
add_library(rastrum::scene ALIAS rastrum_scene)

target_link_libraries(rastrum_scene PUBLIC rastrum::raster PRIVATE PkgConfig::rastrum_decoders)
# It goes into the Python module too.
set_property(TARGET rastrum_scene PROPERTY POSITION_INDEPENDENT_CODE ON)
target_compile_options(rastrum_scene PRIVATE -fno-semantic-interposition)

# What a damaged file can make stb_image overflow or leave unwritten gets a defined value. For an empty chunk
# it copies no bytes to a null pointer, which the last two options make harmless and allow.
set_source_files_properties(formats/image/stb.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "-fwrapv;-ftrivial-auto-var-init=zero;-fno-delete-null-pointer-checks;-fno-sanitize=nonnull-attribute")

add_subdirectory(formats)
