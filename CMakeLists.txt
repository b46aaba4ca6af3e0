cmake_minimum_required(VERSION 3.22)
project(rastrum VERSION 0.1.0 DESCRIPTION "A software rasterizer: the whole GPU pipeline on the CPU" LANGUAGES CXX)

option(RASTRUM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RASTRUM_WERROR "Treat warnings as errors" OFF)

include(cmake/BuildSettings.cmake)
include(cmake/WideSources.cmake)

add_subdirectory(raster)
add_subdirectory(assets)
add_subdirectory(scene)
add_subdirectory(scene/lessons)
add_subdirectory(bench)
add_subdirectory(app)

if(RASTRUM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
