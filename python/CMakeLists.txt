# The module, complete in python/ of the build folder.
# The system's Python comes first, since that is the one which its packages serve.
find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
pkg_check_modules(bindings REQUIRED IMPORTED_TARGET stb)

Python_add_library(rastrum_python MODULE WITH_SOABI
  native/cameras.cpp
  native/models.cpp
  native/module.cpp
  native/renderer_lease.cpp
  native/rendering.cpp
  native/scenes.cpp)
set_target_properties(rastrum_python PROPERTIES
  OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/rastrum
  CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(rastrum_python PRIVATE RASTRUM_VERSION="${PROJECT_VERSION}")
# No frame's time depends on the bindings, which take long to optimize.
target_compile_options(rastrum_python PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Og>)
target_link_libraries(rastrum_python PRIVATE rastrum::scene pybind11::headers PkgConfig::bindings)
target_link_options(rastrum_python PRIVATE $<$<NOT:$<PLATFORM_ID:Darwin>>:LINKER:--as-needed,--exclude-libs,ALL>)

file(GLOB package CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} rastrum/*.py rastrum/*.pyi rastrum/py.typed)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/rastrum)
foreach(file IN LISTS package)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${CMAKE_CURRENT_BINARY_DIR}/${file} SYMBOLIC)
endforeach()

if(RASTRUM_INSTALL)
  set(RASTRUM_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python module goes")
  set(dist_info ${RASTRUM_PYTHON_DIR}/rastrum-${PROJECT_VERSION}.dist-info)
  configure_file(METADATA.in METADATA @ONLY)
  install(TARGETS rastrum_python DESTINATION ${RASTRUM_PYTHON_DIR}/rastrum COMPONENT python)
  install(FILES ${package} DESTINATION ${RASTRUM_PYTHON_DIR}/rastrum COMPONENT python)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/METADATA ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${dist_info} COMPONENT python)
  set(RASTRUM_PYTHON_VERSION ${Python_VERSION_MAJOR}.${Python_VERSION_MINOR} PARENT_SCOPE)
endif()
