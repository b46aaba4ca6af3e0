# Captured frames: the driver writes them, and the program reads and plays them.
find_package(nlohmann_json REQUIRED)
pkg_check_modules(rastrum_zstd REQUIRED IMPORTED_TARGET libzstd)

add_library(rastrum_capture STATIC capture.cpp check.cpp file.cpp json.cpp player.cpp)
target_link_libraries(rastrum_capture PUBLIC rastrum::raster PRIVATE nlohmann_json::nlohmann_json PkgConfig::rastrum_zstd)
set_property(TARGET rastrum_capture PROPERTY POSITION_INDEPENDENT_CODE ON)
# It is slow to compile, and seldom changes.
set_property(SOURCE json.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
set_property(SOURCE json.cpp PROPERTY COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O1>)
