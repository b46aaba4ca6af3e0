#include <doctest/doctest.h>

#include "tests/glsl/support/kernel.h"

namespace rastrum::test {
namespace {

// Its 65 million turns are far more than quick code is left to run.
TEST_CASE("A draw whose code is replaced on the way gets the right value in every pixel") {
  const glsl::Program program = linkGlsl(kCoveringTriangle, R"(
    uniform int stride, turns;
    out ivec4 result;
    void main() {
      result = ivec4(gl_FragCoord.xy, 0, 0);
      for (int turn = 0; turn < turns; ++turn) result += ivec4(1, stride, stride * stride, turn);
    })");
  constexpr int kSide = 256, kStep = 3, kTurns = 1000;
  const std::array uniforms{kStep, kTurns};
  std::vector<glm::ivec4> expected;
  for (int y = 0; y < kSide; ++y)
    for (int x = 0; x < kSide; ++x)
      expected.emplace_back(x + kTurns, y + kTurns * kStep, kTurns * kStep * kStep,
                            kTurns * (kTurns - 1) / 2);
  Renderer renderer({.threads = 3});
  for (int draw = 0; draw < 2; ++draw)
    CHECK(drawGlsl(program, {std::as_bytes(std::span(uniforms))}, {kSide, kSide}, Topology::Triangles, 3,
                   renderer) == expected);
}

}  // namespace
}  // namespace rastrum::test
