find_package(FastFloat REQUIRED)
find_package(Iconv REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

target_sources(rastrum_scene PRIVATE
  asset_finder.cpp
  equal_positions.cpp
  gltf/accessors.cpp
  gltf/animations.cpp
  gltf/buffers.cpp
  gltf/cameras_and_lights.cpp
  gltf/draco_mesh.cpp
  gltf/gltf.cpp
  gltf/json_part.cpp
  gltf/materials.cpp
  gltf/meshes.cpp
  gltf/meshopt.cpp
  gltf/nodes.cpp
  gltf/primitive_plan.cpp
  gltf/textures.cpp
  gltf/uri.cpp
  image/hdr.cpp
  image/jpeg.cpp
  image/stb.cpp
  image/webp.cpp
  image_survey.cpp
  load_context.cpp
  local_origin.cpp
  obj/exporters.cpp
  obj/libraries.cpp
  obj/mtl.cpp
  obj/mtl_materials.cpp
  obj/obj.cpp
  obj/statement.cpp
  obj/vertex_colors.cpp
  ply/header.cpp
  ply/ply.cpp
  ply/records.cpp
  polygon_mesh.cpp
  smooth_normals.cpp
  stl/colors.cpp
  stl/stl.cpp
  text.cpp
  triangulate.cpp
  twin_faces.cpp)

target_link_libraries(rastrum_scene PRIVATE
  $<BUILD_INTERFACE:FastFloat::fast_float>
  Iconv::Iconv
  meshoptimizer::meshoptimizer
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
