# The shader compiler: glslang parses, SPIRV-Tools simplifies, and LLVM makes machine code.
find_package(Threads REQUIRED)
find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(glslang REQUIRED)

# LLVM's own package would need a C compiler, and the headers of every library that it was built with.
find_path(RASTRUM_LLVM_HEADERS llvm-c/LLJIT.h HINTS /usr/lib/llvm-19/include REQUIRED)
find_library(RASTRUM_LLVM_LIBRARY LLVM-19 REQUIRED)

file(GLOB top_sources CONFIGURE_DEPENDS *.cpp)
add_library(rastrum_glsl STATIC ${top_sources})
add_library(rastrum::glsl ALIAS rastrum_glsl)
set_property(SOURCE ${top_sources} PROPERTY UNITY_GROUP top)
rastrum_add_folders(rastrum_glsl)
# glslang brings its own copy of spirv.hpp.
set_property(SOURCE parse/simplify.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

target_include_directories(rastrum_glsl SYSTEM PRIVATE ${RASTRUM_LLVM_HEADERS})
target_link_libraries(rastrum_glsl
  PUBLIC rastrum::raster
  PRIVATE glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Tools-opt ${RASTRUM_LLVM_LIBRARY})
set_property(TARGET rastrum_glsl PROPERTY POSITION_INDEPENDENT_CODE ON)
# glslang is built without the type information that the vptr sanitizer needs.
target_compile_options(rastrum_glsl PRIVATE -fno-semantic-interposition -fno-sanitize=vptr)
# Nor has generated code the signature that Clang's function sanitizer reads from before each function.
target_compile_options(rastrum_glsl PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
