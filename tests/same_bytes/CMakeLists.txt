find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(image_writer REQUIRED IMPORTED_TARGET stb)

add_executable(make_scene EXCLUDE_FROM_ALL make_scene.cpp)
target_compile_features(make_scene PRIVATE cxx_std_20)
target_link_libraries(make_scene PRIVATE glm::glm nlohmann_json::nlohmann_json PkgConfig::image_writer)
