# The tests encode their own compressed meshes and images.
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(encoders REQUIRED IMPORTED_TARGET draco libavif libturbojpeg libwebp libzstd stb)
rastrum_test(model_tests rastrum::scene
  camera_test.cpp
  formats/asset_finder_test.cpp
  formats/fixtures.cpp
  formats/gltf/gltf_compression_test.cpp
  formats/gltf/gltf_faults_test.cpp
  formats/gltf/gltf_test.cpp
  formats/image/avif_test.cpp
  formats/image/damaged_images_test.cpp
  formats/image/ktx2_test.cpp
  formats/obj/mtl_test.cpp
  formats/obj/obj_test.cpp
  formats/ply/ply_test.cpp
  formats/stl/stl_test.cpp
  image_file_test.cpp
  mesh/polygon_mesh_test.cpp
  mesh/tangents_test.cpp
  model_painter_test.cpp
  pose_test.cpp
  scene_renderer_test.cpp
  shading/pbr_test.cpp
  shading/picture_settings_test.cpp
  shading/transparency_test.cpp
  shadows/ambient_occlusion_test.cpp
  shadows/shadows_test.cpp)
target_link_libraries(model_tests PRIVATE meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::encoders)

add_subdirectory(lessons)
