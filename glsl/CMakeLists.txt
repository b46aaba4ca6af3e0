# The shader compiler: glslang parses, SPIRV-Tools simplifies, and LLVM makes machine code.
find_package(Threads REQUIRED)
find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(glslang REQUIRED)
find_package(cereal REQUIRED)
find_package(ZLIB REQUIRED)
find_path(RASTRUM_XXHASH_HEADERS xxhash.h REQUIRED)
find_library(RASTRUM_ZSTD_LIBRARY zstd REQUIRED)

# LLVM's own package would need a C compiler, and the headers of every library that it was built with.
# It is linked statically, because loading the shared library takes longer than a short program's whole run.
find_program(RASTRUM_LLVM_CONFIG llvm-config-19 REQUIRED)
function(rastrum_ask_llvm result)
  execute_process(COMMAND ${RASTRUM_LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer UNIX_COMMAND ${answer})
  set(${result} ${answer} CACHE INTERNAL "")
endfunction()
rastrum_ask_llvm(RASTRUM_LLVM_HEADERS --includedir)
rastrum_ask_llvm(RASTRUM_LLVM_LIBRARIES --link-static --libfiles nativecodegen orcjit passes)
rastrum_ask_llvm(RASTRUM_LLVM_FOLDER --libdir)

file(GLOB top_sources CONFIGURE_DEPENDS *.cpp)
add_library(rastrum_glsl STATIC ${top_sources})
add_library(rastrum::glsl ALIAS rastrum_glsl)
set_property(SOURCE ${top_sources} PROPERTY UNITY_GROUP top)
rastrum_add_folders(rastrum_glsl)
# glslang brings its own copy of spirv.hpp.
set_property(SOURCE parse/simplify.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

target_include_directories(rastrum_glsl SYSTEM PRIVATE ${RASTRUM_LLVM_HEADERS} ${RASTRUM_XXHASH_HEADERS})
target_link_libraries(rastrum_glsl
  PUBLIC rastrum::raster
  PRIVATE glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Tools-opt $<BUILD_INTERFACE:cereal::cereal>
          ${RASTRUM_LLVM_LIBRARIES} ${ZLIB_LIBRARIES} ${RASTRUM_ZSTD_LIBRARY} ${CMAKE_DL_LIBS})
# The cache knows a build by its id. Most of LLVM is never called.
target_link_options(rastrum_glsl INTERFACE LINKER:--build-id LINKER:--gc-sections)
set_property(TARGET rastrum_glsl PROPERTY POSITION_INDEPENDENT_CODE ON)
# glslang is built without type information, which the vptr sanitizer needs, as would a source that makes its nodes.
set_property(SOURCE parse/probes.cpp PROPERTY COMPILE_OPTIONS -fno-rtti)
target_compile_options(rastrum_glsl PRIVATE -fno-semantic-interposition -fno-sanitize=vptr)
# Nor has generated code the signature that Clang's function sanitizer reads from before each function.
target_compile_options(rastrum_glsl PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
