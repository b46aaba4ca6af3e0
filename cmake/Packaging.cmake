# `cpack` in the build folder makes Debian packages: rastrum, rastrum-gl, librastrum-dev and python3-rastrum.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The rastrum authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME rastrum)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# These are loaded on demand, so shlibdeps misses them.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "fonts-dejavu-core, libavif${RASTRUM_AVIF_ABI}, libsdl2-2.0-0")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "rastrum-gl, fonts-noto-cjk")
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Views and renders glTF, OBJ, STL and PLY models with no GPU and no OpenGL.")

set(CPACK_DEBIAN_DRIVER_PACKAGE_NAME rastrum-gl)
set(CPACK_DEBIAN_DRIVER_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_DRIVER_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_DRIVER_PACKAGE_DEPENDS "libegl1, libgl1, libgles2, libopengl0")
set(CPACK_DEBIAN_DRIVER_DESCRIPTION "An OpenGL 3.3 and OpenGL ES 3.0 driver that needs no GPU. Only programs that ask for it get it.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME librastrum-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libfmt-dev, libglm-dev, libhwy-dev")
# Only rastrum::scene and rastrum::glsl need these.
set(CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS
  "libavif${RASTRUM_AVIF_ABI}, libdraco-dev, libmeshoptimizer-dev, libstb-dev, libturbojpeg0-dev, libwebp-dev, \
libzstd-dev, pkg-config, glslang-dev, llvm-19-dev, spirv-tools, zlib1g-dev")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "Static libraries, headers and a CMake package.")

set(CPACK_DEBIAN_PYTHON_PACKAGE_NAME python3-rastrum)
set(CPACK_DEBIAN_PYTHON_PACKAGE_SECTION python)
set(CPACK_DEBIAN_PYTHON_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PYTHON_PACKAGE_DEPENDS "libavif${RASTRUM_AVIF_ABI}, python${RASTRUM_PYTHON_VERSION}, python3-numpy")
set(CPACK_DEBIAN_PYTHON_DESCRIPTION "A Python module that renders 3D scenes into NumPy arrays with no GPU and no OpenGL.")

include(CPack)
