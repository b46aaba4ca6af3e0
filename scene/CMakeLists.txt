pkg_check_modules(rastrum_decoders REQUIRED IMPORTED_TARGET draco libturbojpeg libwebp stb)

add_library(rastrum_scene STATIC
  animation.cpp
  camera.cpp
  deform.cpp
  edges.cpp
  file.cpp
  hdr_file.cpp
  framing.cpp
  image_file.cpp
  load_model.cpp
  material_maps.cpp
  model.cpp
  model_image.cpp
  model_painter.cpp
  pose.cpp
  prepared_model.cpp
  shading/pass.cpp
  shadow_map.cpp
  sky.cpp
  staging.cpp
  stb_image.cpp
  typed_value.cpp
  world_bounds.cpp)
rastrum_wide_sources(rastrum_scene
  shading/classic.cpp
  shading/environment.cpp
  shading/extras.cpp
  shading/pbr.cpp)
add_library(rastrum::scene ALIAS rastrum_scene)

target_link_libraries(rastrum_scene PUBLIC rastrum::raster PRIVATE PkgConfig::rastrum_decoders)

set_property(SOURCE stb_image.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(formats)
