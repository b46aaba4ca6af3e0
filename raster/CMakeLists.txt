find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

add_library(rastrum_raster STATIC
  framebuffer.cpp
  geometry.cpp
  simd/target.cpp
  thread_pool.cpp)
add_library(rastrum::raster ALIAS rastrum_raster)

target_compile_features(rastrum_raster PUBLIC cxx_std_20)
target_include_directories(rastrum_raster PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
# A fused multiply-add rounds once, not twice, so it would change the bytes on the CPUs that have one.
target_compile_options(rastrum_raster PUBLIC -ffp-contract=off)
target_link_libraries(rastrum_raster PUBLIC glm::glm fmt::fmt hwy::hwy Threads::Threads)
