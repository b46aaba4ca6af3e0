#include <doctest/doctest.h>

#include "tests/app/shell.h"

namespace rastrum::test {

TEST_CASE("run gives a program the driver, which explains errors only when asked to") {
  Shell shell;
  CHECK(shell.run("run '" RASTRUM_GL_CLIENT "'") == 0);
  CHECK(shell.said == "rastrum\n");
  CHECK(shell.run("run --verbose '" RASTRUM_GL_CLIENT "'") == 0);
  CHECK(
      shell.said.starts_with("rastrum: GL_INVALID_ENUM in glBindTexture(target = GL_BLEND, texture = 7): "));
}

TEST_CASE("all that follows the program is its own") {
  Shell shell;
  for (const std::string start : {"run", "run --threads 2", "--threads=2 run --verbose", "run --"}) {
    CHECK(shell.run(start + " printf '<%s>' --help --threads=x render '' -- '[a,b]' %%") == 0);
    CHECK(shell.said == "<--help><--threads=x><render><><--><[a,b]><%%>");
  }
}

TEST_CASE("run's options become variables, and those not given are left alone") {
  Shell shell;
  CHECK(shell.runScript(
            "RASTRUM_SIMD=mine \"$RASTRUM\" run --threads=3 printenv RASTRUM_THREADS RASTRUM_SIMD") == 0);
  CHECK(shell.said == "3\nmine\n");
}

TEST_CASE("run chooses the driver for GLX too, and can claim a later OpenGL") {
  Shell shell;
  CHECK(shell.run("run --gl-version=4.1 printenv __GLX_VENDOR_LIBRARY_NAME RASTRUM_GL_VERSION") == 0);
  CHECK(shell.said == "rastrum\n4.1\n");
  CHECK(shell.run("run --gl-version=5.0 true") == 2);
}

TEST_CASE("run becomes the program, with the signals that it was given") {
  Shell shell;
  CHECK(shell.runScript(R"(sh -c 'exec "$RASTRUM" run sh -c "test \$\$ = $$ && exit 42"')") == 42);
  CHECK(
      shell.runScript(
          R"sh(test "$(grep SigIgn /proc/self/status)" = "$("$RASTRUM" run grep SigIgn /proc/self/status)")sh") ==
      0);
}

TEST_CASE("run fails as a shell does") {
  Shell shell;
  CHECK(shell.run("run ./missing") == 127);
  CHECK(shell.said.find("./missing") != std::string::npos);
  CHECK(shell.run("run ./a.obj") == 126);
  CHECK(shell.run("run") == 2);
  CHECK(shell.run("run --threads=x true") == 2);
  CHECK(shell.run("run --unknown true") == 2);
}

}  // namespace rastrum::test
