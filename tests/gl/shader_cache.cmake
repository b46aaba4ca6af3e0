# Runs CLIENT on the driver that VENDOR names, and checks where in FOLDER its shader is kept.
function(expect_cache expected)
  file(REMOVE_RECURSE ${FOLDER})
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env --unset=XDG_CACHE_HOME --unset=RASTRUM_SHADER_CACHE HOME=${FOLDER}/home
            __EGL_VENDOR_LIBRARY_FILENAMES=${VENDOR} ${ARGN} ${CLIENT}
    COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB_RECURSE found RELATIVE ${FOLDER} ${FOLDER}/*/ledger)
  if(NOT "${found}" STREQUAL "${expected}")
    message(FATAL_ERROR "with '${ARGN}', expected '${expected}' but found '${found}'")
  endif()
endfunction()

expect_cache(home/.cache/rastrum/shaders/ledger)
expect_cache(home/.cache/rastrum/shaders/ledger XDG_CACHE_HOME=relative)
expect_cache(xdg/rastrum/shaders/ledger XDG_CACHE_HOME=${FOLDER}/xdg)
expect_cache("" RASTRUM_SHADER_CACHE=0)
expect_cache("" HOME=)
