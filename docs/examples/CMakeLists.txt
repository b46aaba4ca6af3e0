cmake_minimum_required(VERSION 3.22)
project(rastrum_examples LANGUAGES CXX)

find_package(rastrum REQUIRED)

rastrum_add_program(triangle triangle.cpp)
rastrum_add_program(blur blur.cpp)

if(TARGET rastrum::scene)
  add_executable(coverage coverage.cpp)
  target_link_libraries(coverage PRIVATE rastrum::scene)
  add_executable(two_squares two_squares.cpp)
  target_link_libraries(two_squares PRIVATE rastrum::scene)
endif()

if(TARGET rastrum::glsl)
  add_executable(gradient gradient.cpp)
  target_link_libraries(gradient PRIVATE rastrum::glsl)
endif()
