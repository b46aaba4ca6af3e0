# In learning order. The lesson `lit-cube` is the struct lessons::lit_cube::Demo in lit_cube.h.
set(lessons
  points
  primitives
  varyings
  transforms
  camera
  color-cube
  wire-cube
  depth
  culling
  clipping
  lit-cube
  lighting
  specular
  arm
  textures
  textured-cube
  normal-map
  perspective
  blending
  gamma
  multisampling
  skybox
  reflection
  shadow-map
  stencil
  instancing
  post-processing)

foreach(name IN LISTS lessons)
  string(REPLACE "-" "_" id ${name})
  set(path scene/lessons/${id}.h)
  file(READ ${id}.h source)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${id}.h)
  string(APPEND entries "{\"${name}\", \"${path}\", R\"source(${source})source\"},\n")
  string(APPEND includes "#include \"${path}\"\n")
  string(APPEND makers "  if (name == \"${name}\") return std::make_unique<lessons::${id}::Demo>();\n")
endforeach()

# See starters.h.
file(GLOB starter_files CONFIGURE_DEPENDS starters/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${starter_files})
foreach(file IN LISTS starter_files)
  file(READ ${file} source)
  get_filename_component(shader ${file} NAME_WLE)
  string(REPLACE "." "::" shader ${shader})
  string(APPEND starters "      lessons::starterOf<lessons::${shader}>(R\"source(${source})source\"),\n")
endforeach()

file(CONFIGURE OUTPUT lesson_entries.inc CONTENT "@entries@" @ONLY)
configure_file(all_lessons.cpp.in all_lessons.cpp @ONLY)

add_library(rastrum_lessons STATIC catalogue.cpp lesson.cpp media.cpp switches.cpp)
rastrum_wide_sources(rastrum_lessons ${CMAKE_CURRENT_BINARY_DIR}/all_lessons.cpp)
target_include_directories(rastrum_lessons PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(rastrum_lessons PUBLIC rastrum::scene PRIVATE rastrum_assets)
