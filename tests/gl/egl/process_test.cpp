// The driver is a guest in another program's process.
#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>

#include "tests/gl/support/test_context.h"

namespace rastrum::test {
namespace {

// Floats that depend on rounding, both in the compiler and in the pipeline.
std::vector<float> drawInexactFloats() {
  constexpr int kSide = 150;
  const TestContext context(kSide, kSide);
  glBindRenderbuffer(GL_RENDERBUFFER, 1);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32F, kSide, kSide);
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 1);
  useProgram(
      "attribute vec4 position; varying vec2 at; void main() { gl_Position = position; at = position.xy / "
      "3.0; }",
      "varying highp vec2 at; void main() { gl_FragColor = vec4(at * 0.7, 1.0 / (at.x - at.x), 1.0 / 3.0); "
      "}");
  drawFullViewport();
  std::vector<float> values(4 * kSide * kSide);
  glReadPixels(0, 0, kSide, kSide, GL_RGBA, GL_FLOAT, values.data());
  return values;
}

bool clearsToWhite() {
  glClearColor(1, 1, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  return readPixel(199, 199) == Rgba{255, 255, 255, 255};
}

}  // namespace

TEST_CASE("a program's floating-point mode neither changes the picture nor is changed") {
  const std::vector<float> expected = drawInexactFloats();
  std::feclearexcept(FE_ALL_EXCEPT);
  drawInexactFloats();
  CHECK(std::fetestexcept(FE_DIVBYZERO) == 0);

  std::fesetround(FE_UPWARD);
  feenableexcept(FE_DIVBYZERO | FE_INVALID);
  const std::vector<float> drawn = drawInexactFloats();
  const int rounding = std::fegetround();
  std::fesetenv(FE_DFL_ENV);
  CHECK(rounding == FE_UPWARD);
  CHECK(drawn == expected);
}

TEST_CASE("a process may fork with a context, and both sides can draw") {
  const TestContext context(200, 200);
  const pid_t child = fork();
  if (child == 0) _exit(clearsToWhite() ? 0 : 1);
  CHECK(clearsToWhite());
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
}

}  // namespace rastrum::test
