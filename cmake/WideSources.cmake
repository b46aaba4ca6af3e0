# rastrum_wide_sources(<target> <source>...)
#
# Compiles each source once per SIMD target and adds the objects to <target>. Any source that includes
# raster/shader.h goes through this call.

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  set(RASTRUM_SIMD_TARGETS neon CACHE STRING "The SIMD targets to compile")
else()
  set(RASTRUM_SIMD_TARGETS "avx2;avx512;sse4" CACHE STRING "The SIMD targets to compile; one builds fastest")
endif()

function(rastrum_wide_sources target)
  foreach(simd IN LISTS RASTRUM_SIMD_TARGETS)
    set(objects ${target}_${simd})
    if(NOT TARGET ${objects})
      string(TOUPPER ${simd} simd_macro)
      add_library(${objects} OBJECT)
      target_compile_features(${objects} PRIVATE cxx_std_20)
      target_compile_definitions(${objects} PRIVATE
        RASTRUM_TARGET_${simd_macro} $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
      target_include_directories(${objects} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
      # GCC keeps structs above a small size in memory; a wide Vec4 has 256 bytes and belongs in registers.
      target_compile_options(${objects} PRIVATE
        $<TARGET_PROPERTY:${target},COMPILE_OPTIONS>
        -Wno-psabi
        $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=2048>)
      # It also builds each integer constant from a general register, in three instructions where a load would do.
      if(NOT simd STREQUAL neon)
        target_compile_options(${objects} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-mtune-ctrl=^inter_unit_moves_to_vec>)
      endif()
      set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON)
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
    endif()
    target_sources(${objects} PRIVATE ${ARGN})
  endforeach()
endfunction()
