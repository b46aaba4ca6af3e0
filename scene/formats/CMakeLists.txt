find_package(FastFloat REQUIRED)
find_package(Iconv REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

target_sources(rastrum_scene PRIVATE
  asset_finder.cpp
  gltf/animation_pointer.cpp
  gltf/animations.cpp
  gltf/cameras_and_lights.cpp
  gltf/data/accessors.cpp
  gltf/data/buffers.cpp
  gltf/data/draco_mesh.cpp
  gltf/data/json_part.cpp
  gltf/data/meshopt.cpp
  gltf/data/uri.cpp
  gltf/gltf.cpp
  gltf/materials.cpp
  gltf/meshes.cpp
  gltf/nodes.cpp
  gltf/primitive_plan.cpp
  gltf/textures.cpp
  image/avif.cpp
  image/hdr.cpp
  image/jpeg.cpp
  image/ktx2/etc1s.cpp
  image/ktx2/huffman.cpp
  image/ktx2/ktx2.cpp
  image/ktx2/uastc.cpp
  image/stb.cpp
  image/webp.cpp
  image/yuv.cpp
  image_survey.cpp
  load_context.cpp
  material_members.cpp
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
  stl/colors.cpp
  stl/stl.cpp)

target_link_libraries(rastrum_scene PRIVATE
  $<BUILD_INTERFACE:FastFloat::fast_float>
  Iconv::Iconv
  meshoptimizer::meshoptimizer
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# libavif is not linked, but loaded on demand by the name of the version whose headers we compile with.
pkg_check_modules(avif REQUIRED libavif)
file(REAL_PATH "${pkgcfg_lib_avif_avif}" avif_file)
if(NOT avif_file MATCHES "libavif\\.so\\.([0-9]+)")
  message(FATAL_ERROR "libavif must be a shared library, not '${avif_file}'")
endif()
set(RASTRUM_AVIF_ABI ${CMAKE_MATCH_1} CACHE INTERNAL "")
target_compile_definitions(rastrum_scene PRIVATE RASTRUM_AVIF_SONAME="libavif.so.${RASTRUM_AVIF_ABI}")
target_include_directories(rastrum_scene SYSTEM PRIVATE ${avif_INCLUDE_DIRS})
target_link_libraries(rastrum_scene PRIVATE ${CMAKE_DL_LIBS})
