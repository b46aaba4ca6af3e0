#include <doctest/doctest.h>

#include "tests/glsl/support/kernel.h"

namespace rastrum::test {
namespace {

TEST_CASE("gl_FragCoord, gl_DepthRange and derivatives are those of the window") {
  const glsl::Program program = linkGlsl(kCoveringTriangle, R"(out ivec4 result;
    void main() {
      float ramp = 3.0 * gl_FragCoord.x - 5.0 * gl_FragCoord.y;
      result = ivec4(gl_FragCoord.xy * 2.0, 100.0 * gl_FragCoord.z + gl_DepthRange.diff * 2.0, 10.0 * dFdx(ramp) + dFdy(ramp));
    })");
  const std::vector<glm::ivec4> pixels = drawGlsl(program, {.depthRange = {0.5F, 1}}, {5, 3});
  for (int pixel = 0; pixel < 15; ++pixel)
    CHECK(pixels[pixel] == glm::ivec4(pixel % 5 * 2 + 1, pixel / 5 * 2 + 1, 76, 25));
}

TEST_CASE("A point has the shader's size, faces the front, and counts gl_PointCoord from its top left") {
  const glsl::Program program =
      linkGlsl("void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 2.0; }",
               "out ivec4 result; void main() { result = ivec4(gl_PointCoord * 4.0, gl_FrontFacing, 0); }");
  const std::vector<glm::ivec4> pixels = drawGlsl(program, {}, {4, 2}, Topology::Points, 1);
  CHECK(pixels == std::vector<glm::ivec4>{kUntouched,
                                          {1, 3, 1, 0},
                                          {3, 3, 1, 0},
                                          kUntouched,
                                          kUntouched,
                                          {1, 1, 1, 0},
                                          {3, 1, 1, 0},
                                          kUntouched});
}

TEST_CASE("gl_FragColor goes to every attachment, and gl_FragDepthEXT to the depth") {
  const glsl::Program program(
      {glsl::Stage::Vertex, "attribute vec4 position; void main() { gl_Position = position; }"},
      {glsl::Stage::Fragment,
       "#extension GL_EXT_frag_depth : require\n"
       "void main() { gl_FragColor = vec4(1, 0.2, 0, 2); gl_FragDepthEXT = 0.25; }"});
  const std::vector<glm::vec2> corners{{-1, -1}, {3, -1}, {-1, 3}};
  Image bytes({2, 2});
  FloatImage floats({2, 2});
  Grid<float> depth({2, 2});
  RenderPass pass;
  pass.color[0].target = bytes;
  pass.color[2].target = floats;
  pass.depth.target = depth;
  renderersOfAllTargets()[0]->render(
      pass, [&](Frame& frame) { frame.record({.attributes = {corners}}, program.bind(frame, {}), {}); });
  CHECK(bytes(1, 1) == Rgba8(255, 51, 0, 255));
  CHECK(floats(1, 1) == glm::vec4(1, 0.2F, 0, 2));
  CHECK(depth(1, 1) == 0.25F);
}

}  // namespace
}  // namespace rastrum::test
