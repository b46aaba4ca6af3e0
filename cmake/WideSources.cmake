# These functions are installed with the package too. docs/library.md is the guide.

# rastrum_wide_sources(<target> <source>...)
#
# Compiles each source once per SIMD target and adds the objects to <target>. Any source that includes
# raster/shader.h goes through this call.

function(rastrum_wide_sources target)
  # CMake does not optimize when no build type is chosen, and unoptimized wide code is many times slower.
  if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
    set(optimize_by_default $<$<CONFIG:>:-O2>)
  endif()
  get_target_property(simd_targets rastrum::raster RASTRUM_SIMD_TARGETS)
  foreach(simd IN LISTS simd_targets)
    set(objects ${target}_${simd})
    if(NOT TARGET ${objects})
      string(TOUPPER ${simd} simd_macro)
      add_library(${objects} OBJECT)
      target_compile_features(${objects} PRIVATE cxx_std_20)
      target_compile_definitions(${objects} PRIVATE
        RASTRUM_TARGET_${simd_macro} $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
      target_include_directories(${objects} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
      # GCC keeps structs above a small size in memory; a wide Vec4 has 256 bytes and belongs in registers.
      # Left to vectorize the scalar code in between, it stores values singly and loads them in pairs, which stalls.
      target_compile_options(${objects} PRIVATE
        $<TARGET_PROPERTY:${target},COMPILE_OPTIONS>
        -Wno-psabi
        ${optimize_by_default}
        $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=2048> $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
      # It also builds each integer constant from a general register, in three instructions where a load would do,
      # and moves scalar arithmetic into the vector registers, which are busy enough.
      if(NOT simd STREQUAL neon)
        target_compile_options(${objects} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-mtune-ctrl=^inter_unit_moves_to_vec> $<$<CXX_COMPILER_ID:GNU>:-mno-stv>)
      else()
        # Highway marks its NEON constructors as needing this, and GCC will not inline them into the ones that it
        # writes for our structs. The compiler never uses these instructions unasked.
        target_compile_options(${objects} PRIVATE -march=armv8-a+crypto)
      endif()
      set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON)
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
    endif()
    target_sources(${objects} PRIVATE ${ARGN})
  endforeach()
endfunction()

# rastrum_add_program(<name> <source> [<ordinary source>...])
#
# Makes a program of a source that has its shaders and its main() between RASTRUM_WIDE_BEGIN and
# RASTRUM_WIDE_END. The copy that suits the CPU is the one that runs.
function(rastrum_add_program name source)
  get_filename_component(source ${source} ABSOLUTE)
  set(entry ${CMAKE_CURRENT_BINARY_DIR}/${name}_wide_main.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/wide_main.cpp.in ${entry} @ONLY)
  # Inside a namespace, main() no longer returns 0 by itself.
  set_property(SOURCE ${entry} PROPERTY COMPILE_OPTIONS -Werror=return-type)
  add_executable(${name} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/dispatch_main.cpp ${ARGN})
  target_link_libraries(${name} PRIVATE rastrum::raster)
  rastrum_wide_sources(${name} ${entry})
endfunction()
