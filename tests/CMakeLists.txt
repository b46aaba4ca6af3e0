find_package(doctest REQUIRED)

add_library(test_main OBJECT support/main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest)

# rastrum_test(<name> <library> <source>...) makes one test program and registers it with CTest.
function(rastrum_test name library)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_main ${library})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_subdirectory(raster)
add_subdirectory(scene)
add_subdirectory(bench)
add_subdirectory(app)
add_subdirectory(same_bytes)
if(RASTRUM_INSTALL)
  add_subdirectory(cmake)
endif()

if(RASTRUM_FUZZ)
  add_subdirectory(fuzz)
endif()
