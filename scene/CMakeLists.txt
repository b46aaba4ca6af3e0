pkg_check_modules(rastrum_decoders REQUIRED IMPORTED_TARGET draco libturbojpeg libwebp libzstd stb)

add_library(rastrum_scene STATIC
  animation.cpp
  camera.cpp
  deform.cpp
  edges.cpp
  file.cpp
  framing.cpp
  glass_layers.cpp
  image_file.cpp
  load_model.cpp
  material_maps.cpp
  material_members.cpp
  model.cpp
  model_image.cpp
  model_painter.cpp
  pose.cpp
  prepared_model.cpp
  repair.cpp
  shading/lamps.cpp
  shading/pass.cpp
  shadow_map.cpp
  sky.cpp
  staging.cpp
  stray_vertices.cpp
  tangents.cpp
  typed_value.cpp
  world_bounds.cpp)
rastrum_wide_sources(rastrum_scene
  shading/classic.cpp
  shading/environment.cpp
  shading/extras.cpp
  shading/pbr.cpp)
add_library(rastrum::scene ALIAS rastrum_scene)

target_link_libraries(rastrum_scene PUBLIC rastrum::raster PRIVATE PkgConfig::rastrum_decoders)

# What a damaged file can make stb_image overflow or leave unwritten gets a defined value. For an empty chunk
# it copies no bytes to a null pointer, which the last two options make harmless and allow.
set_source_files_properties(formats/image/stb.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "-fwrapv;-ftrivial-auto-var-init=zero;-fno-delete-null-pointer-checks;-fno-sanitize=nonnull-attribute")

add_subdirectory(formats)
