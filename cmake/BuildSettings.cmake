# Settings for rastrum's own targets. What a user's code needs too is on rastrum::raster.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
  endif()
  # The hot loops are vector code already: -O3 only lengthens the build.
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  # Most of the time to compile or lint a source goes on its headers, so sources are taken several at a time.
  option(CMAKE_UNITY_BUILD "Compile several sources at a time" ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 7)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
elseif(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
  add_compile_options($<$<CONFIG:>:-O2>)  # For a parent project that chose no build type.
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  set(RASTRUM_SIMD_TARGETS neon CACHE STRING "The SIMD targets to compile")
elseif(RASTRUM_FUZZ)
  set(RASTRUM_SIMD_TARGETS avx2 CACHE STRING "The SIMD targets to compile")
else()
  set(RASTRUM_SIMD_TARGETS "avx2;avx512;sse4" CACHE STRING "The SIMD targets to compile; one builds fastest")
endif()

set(CMAKE_CXX_EXTENSIONS OFF)

# Designated initializers leave out members on purpose, to take their defaults.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${RASTRUM_WERROR}>:-Werror>)
# Clang finds a deprecated call inside the stable_sort of libstdc++ 12, and blames the caller.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

if(RASTRUM_FUZZ)
  add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS RASTRUM_SANITIZED)
  add_link_options(-fsanitize=address,undefined)
endif()

if(RASTRUM_BUILD_SCENE OR RASTRUM_BUILD_GL)
  find_package(PkgConfig REQUIRED)
endif()

# Adds the sources in the folders below this one. A unity build takes one folder at a time.
function(rastrum_add_folders target)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
  foreach(source IN LISTS sources)
    get_filename_component(folder ${source} DIRECTORY)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      continue()
    elseif(source MATCHES "_wide.cpp$")
      rastrum_wide_sources(${target} ${source})
    else()
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${folder})
      target_sources(${target} PRIVATE ${source})
    endif()
  endforeach()
  set_property(TARGET ${target} PROPERTY UNITY_BUILD_MODE GROUP)
endfunction()
