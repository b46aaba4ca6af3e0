#include "raster/transform_feedback.h"
#include "tests/glsl/support/desktop.h"

namespace rastrum::test {
namespace {

// The ivec4 named `made` of each point that the geometry shader emits.
std::vector<glm::ivec4> emittedBy(const std::string& vertex, const std::string& geometry, Topology topology,
                                  size_t vertices, Renderer& renderer = *renderersOfAllTargets()[0],
                                  const glsl::Bindings& bindings = {}) {
  const glsl::Program program(
      Shaders{vertexShader(vertex), geometryShader("flat out ivec4 made;" + geometry)},
      {.captured = {"made"}});
  std::vector<glm::ivec4> made(1000);
  const VertexOutput output{.first = program.interface().captured[0].first, .count = 4};
  renderer.inspect({.size = glm::ivec2(1)}, [&](Frame& frame) {
    frame.record({.topology = topology, .count = vertices}, program.bind(frame, bindings), {});
    made.resize(captureVertices(frame, std::array{CapturedOutput(output, made)}));
  });
  return made;
}

TEST_CASE("Each primitive emits its own number of vertices, in order, and no more than max_vertices") {
  constexpr int kTriangles = 37;
  std::vector<glm::ivec4> expected;
  for (int triangle = 0; triangle < kTriangles; ++triangle)
    for (int turn = 0; turn < std::min(triangle % 7, 5); ++turn) {
      const int vertex = 3 * triangle + (triangle + turn) % 3;
      expected.emplace_back(triangle, vertex, 10 * vertex + turn % 2, -vertex);
    }
  for (Renderer* renderer : renderersOfAllTargets())
    CHECK(emittedBy(R"(out Data { int tens[2]; };
      void main() {
        gl_Position = vec4(gl_VertexID);
        gl_ClipDistance[1] = -gl_VertexID;
        tens = int[](10 * gl_VertexID, 10 * gl_VertexID + 1);
      })",
                    R"(layout(triangles) in; layout(points, max_vertices = 5) out;
      in Data { int tens[2]; } data[];
      void main() {
        for (int turn = 0; turn < gl_PrimitiveIDIn % 7; ++turn) {
          int i = (gl_PrimitiveIDIn + turn) % 3;
          made = ivec4(gl_PrimitiveIDIn, gl_in[i].gl_Position.z, data[i].tens[turn % 2], gl_in[i].gl_ClipDistance[1]);
          EmitVertex();
        }
      })",
                    Topology::Triangles, size_t{3} * kTriangles, *renderer) == expected);
}

TEST_CASE("A geometry shader goes on after a texture read, and reads zero for what was not written") {
  const std::array<glsl::SamplerBinding, 1> none;
  CHECK(emittedBy("void main() {}", R"(layout(points) in; layout(points, max_vertices = 2) out;
      uniform sampler2D s; in vec2 unused[];
      void main() {
        made = ivec4(gl_in[0].gl_PointSize, gl_in[0].gl_Position.w, 5, 5);
        EmitVertex();
        made = ivec4(texture(s, vec2(0))) + 7;
        EmitVertex();
      })",
                  Topology::Points, 1, *renderersOfAllTargets()[0],
                  {.samplers = none}) == std::vector<glm::ivec4>{{0, 0, 5, 5}, {7, 7, 7, 8}});
}

TEST_CASE("A geometry shader that never ends is stopped") {
  CHECK(emittedBy("void main() {}",
                  "layout(points) in; layout(points, max_vertices = 3) out; void main() { made = ivec4(4); "
                  "for (;;) EmitVertex(); }",
                  Topology::Points, 1) == std::vector(3, glm::ivec4(4)));
}

TEST_CASE("EndPrimitive() parts strips, and the fragment shader gets gl_PrimitiveID and gl_ClipDistance") {
  const glsl::Program program(Shaders{
      vertexShader("void main() {}"), geometryShader(R"(
      layout(points) in; layout(triangle_strip, max_vertices = 8) out;
      void main() {
        for (int column = 0; column <= 2; column += 2) {
          for (int corner = 0; corner < 4; ++corner) {
            gl_Position = vec4((column + corner % 2) / 1.5 - 1, corner / 2 * 2 - 1, 0, 1);
            gl_PrimitiveID = 40 + column;
            gl_ClipDistance[0] = 9.5;
            EmitVertex();
          }
          EndPrimitive();
        }
      })"),
      fragmentShader(
          "out ivec4 result; void main() { result = ivec4(gl_PrimitiveID, gl_ClipDistance[0], 0, 0); }")});
  CHECK(drawGlsl(program, {}, {3, 1}, Topology::Points, 1) ==
        std::vector<glm::ivec4>{{40, 9, 0, 0}, kUntouched, {42, 9, 0, 0}});
}

TEST_CASE("A geometry shader's layout may be in another shader of its stage, and sizes its inputs") {
  const glsl::Shader body =
      geometryShader("void main() { gl_Position = gl_in[2].gl_Position; EmitVertex(); }");
  const auto layoutWith = [](const std::string& input) {
    return geometryShader("layout(" + input + ") in; layout(line_strip, max_vertices = 9) out;");
  };
  const glsl::Program program(Shaders{vertexShader(), body, layoutWith("lines_adjacency")});
  const glsl::GeometryLayout layout = program.interface().geometry.value_or(glsl::GeometryLayout());
  CHECK(std::tuple(layout.input, layout.output, layout.maxVertices) ==
        std::tuple(Topology::LinesAdjacency, Topology::LineStrip, 9));
  checkSays(desktopLinkLog({vertexShader(), body, layoutWith("lines")}), "2 vertices");
  checkSays(desktopLinkLog({vertexShader(), body}), "input layout");
}

}  // namespace
}  // namespace rastrum::test
