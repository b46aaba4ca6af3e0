# Three components: `program` is the binary with its manual, `driver` is the OpenGL driver, and `library` is
# what find_package(rastrum) needs.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/rastrum)
set(include_dir ${CMAKE_INSTALL_INCLUDEDIR}/rastrum)

# Each library has an export file of its own, so that raster can be found without scene's dependencies.
# Its interface is the headers at its top. The folders named after it hold what those include.
function(rastrum_install_library name)
  set_target_properties(rastrum_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS rastrum_${name} EXPORT rastrum_${name} COMPONENT library INCLUDES DESTINATION ${include_dir})
  install(EXPORT rastrum_${name} NAMESPACE rastrum:: DESTINATION ${package_dir} COMPONENT library)
  foreach(folder IN ITEMS "" ${ARGN})
    file(GLOB headers CONFIGURE_DEPENDS ${name}/${folder}/*.h)
    install(FILES ${headers} DESTINATION ${include_dir}/${name}/${folder} COMPONENT library)
  endforeach()
endfunction()

rastrum_install_library(raster memory shader simd)
if(RASTRUM_BUILD_GLSL)
  rastrum_install_library(glsl)
endif()
if(RASTRUM_BUILD_SCENE)
  rastrum_install_library(scene)
endif()

# Its vendor file is not put among the system's, where every program would find it.
if(RASTRUM_BUILD_GL)
  set(driver_path librastrum_gl.so)
  configure_file(gl/egl_vendor.json.in package/egl_vendor.json)
  install(TARGETS rastrum_gl DESTINATION ${CMAKE_INSTALL_LIBDIR}/rastrum COMPONENT driver)
  install(FILES ${PROJECT_BINARY_DIR}/package/egl_vendor.json ${PROJECT_BINARY_DIR}/libGLX_rastrum.so.0
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/rastrum COMPONENT driver)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/rastrum-gl RENAME copyright COMPONENT driver)
endif()

configure_package_config_file(cmake/rastrumConfig.cmake.in package/rastrumConfig.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(package/rastrumConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(
  FILES ${PROJECT_BINARY_DIR}/package/rastrumConfig.cmake ${PROJECT_BINARY_DIR}/package/rastrumConfigVersion.cmake
        cmake/WideSources.cmake cmake/dispatch_main.cpp cmake/wide_main.cpp.in
  DESTINATION ${package_dir} COMPONENT library)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/librastrum-dev RENAME copyright COMPONENT library)

if(NOT RASTRUM_BUILD_APP)
  return()
endif()

install(TARGETS rastrum COMPONENT program)
if(RASTRUM_BUILD_GLSL)  # It goes with the driver, so that only that package needs LLVM.
  install(TARGETS rastrum_glsl_plugin DESTINATION ${CMAKE_INSTALL_LIBDIR}/rastrum COMPONENT driver)
endif()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT program)

# The program prints these itself, so it must be able to run here.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  set(manual_dir ${PROJECT_BINARY_DIR}/manual)
  file(MAKE_DIRECTORY ${manual_dir})
  add_custom_command(OUTPUT ${manual_dir}/rastrum.1.gz ${manual_dir}/rastrum ${manual_dir}/_rastrum
    COMMAND rastrum manual man > rastrum.1
    COMMAND gzip --force --best --no-name rastrum.1
    COMMAND rastrum manual bash > rastrum
    COMMAND rastrum manual zsh > _rastrum
    DEPENDS rastrum
    WORKING_DIRECTORY ${manual_dir})
  add_custom_target(rastrum_manual ALL DEPENDS ${manual_dir}/rastrum.1.gz)
  set(RASTRUM_ZSH_DIR ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions CACHE STRING "Where zsh's completion goes")
  install(FILES ${manual_dir}/rastrum.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
  install(FILES ${manual_dir}/rastrum DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT program)
  install(FILES ${manual_dir}/_rastrum DESTINATION ${RASTRUM_ZSH_DIR} COMPONENT program)
endif()
