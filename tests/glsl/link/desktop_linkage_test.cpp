#include <bit>

#include "tests/glsl/support/desktop.h"

namespace rastrum::test {
namespace {

TEST_CASE("Desktop GLSL is admitted up to the highest version, and a source without one is in 1.10") {
  const auto isValid = [](const std::string& start, int highest) {
    return glsl::Shader(glsl::Stage::Vertex, start + "\nvoid main() {}", highest).isValid();
  };
  for (const char* version : {"110", "120", "130", "140", "150", "150 compatibility", "330 core"}) {
    CHECK(isValid(fmt::format("#version {}", version), 330));
    CHECK_FALSE(isValid(fmt::format("#version {}", version), 300));
  }
  CHECK(isValid("#version 300 es", 330));
  CHECK_FALSE(isValid("#version 140 core", 330));
  CHECK_FALSE(isValid("#version 410", 330));
  CHECK(isValid("#version 410", 410));
  CHECK(isValid("#if __VERSION__ != 110 || defined GL_ES || UNDEFINED\n#error\n#endif", 330));
}

TEST_CASE("GLSL 1.40 has inverse(), and each version can give gl_ClipDistance a size") {
  CHECK(desktopLinkLog(
            {vertexShader("#version 140\nin mat4 m; void main() { gl_Position = inverse(m)[0]; }")}) == "");
  for (const int version : {130, 140, 150, 330})
    CHECK(desktopLinkLog(
              {vertexShader(fmt::format("#version {}\nout float gl_ClipDistance[3]; void main() {{ "
                                        "gl_ClipDistance[gl_VertexID] = 1.0; gl_Position = vec4(1); }}",
                                        version))}) == "");
}

TEST_CASE("Before GLSL 3.30, #line numbers its own line") {
  checkSays(vertexShader("#version 150\n\nfault").log(), "0:3:");
  checkSays(vertexShader("#version 150\n#line 20\nfault").log(), "0:21:");
  checkSays(vertexShader("#version 330\n#line 20\nfault").log(), "0:20:");
}

TEST_CASE("What needs the fixed functions or a later GLSL is refused by name") {
  const auto log = [](const std::string& source) {
    return desktopLinkLog({desktopShader(glsl::Stage::Vertex, source, 460)});
  };
  checkSays(log("#version 110\nvoid main() { gl_Position = gl_Vertex; }"), "gl_Vertex");
  checkSays(log("#version 120\nvoid main() { gl_Position = gl_ModelViewMatrix[0]; }"), "gl_ModelViewMatrix");
  checkSays(log("#version 120\nvoid main() { gl_Position = ftransform(); }"), "ftransform");
  checkSays(log("#version 150 compatibility\nvoid main() { gl_FrontColor = vec4(1); }"), "gl_FrontColor");
  for (const char* source :
       {"uniform double d; void main() {}", "uniform vec4 a[2][2]; void main() {}",
        "buffer B { int i; }; void main() {}", "in int i; void main() { gl_Position = vec4(bitCount(i)); }"})
    checkSays(log(std::string("#version 430\n") + source), "more than GLSL 3.30");
  CHECK(log("#version 460\nin vec4 p; void main() { gl_Position = p; }") == "");
}

TEST_CASE("Desktop GLSL needs no fragment shader, and mixes versions with itself only") {
  CHECK(desktopLinkLog({vertexShader()}) == "");
  CHECK(desktopLinkLog({vertexShader(), fragmentShader("#version 110\nvoid main() {}")}) == "");
  checkSays(desktopLinkLog({vertexShader(), fragmentShader("#version 100\nvoid main() {}")}), "version");
  checkSays(desktopLinkLog({vertexShader("#version 100\nvoid main() {}")}), "no fragment shader");
  checkSays(desktopLinkLog({fragmentShader("void main() {}")}), "no vertex shader");
}

TEST_CASE("The shaders of a stage share functions, variables and the sizes of arrays") {
  const glsl::Program program(Shaders{
      vertexShader("#version 130\nvoid place(vec2 at) { gl_Position = vec4(at, 0, 1); }"),
      vertexShader("void place(vec2 at); void main() { gl_Position.w = 1.0; place(vec2(gl_VertexID % 2, "
                   "gl_VertexID / 2) * 4 - 1); }"),
      fragmentShader(
          "int list[]; int last(); out ivec4 result; void main() { list[0] = 3; result = ivec4(last()); }"),
      fragmentShader("int list[]; int last() { list[4] = 7; return list[0] * list[4]; }")});
  CHECK(drawGlsl(program, {}, {1, 1})[0] == glm::ivec4(21));
  checkSays(desktopLinkLog({vertexShader(), vertexShader()}), "main");
  checkSays(desktopLinkLog({vertexShader("uniform int u; void main() {}"), vertexShader("uniform float u;")}),
            "must match");
}

TEST_CASE("Blocks between stages are matched by their own names, and must agree") {
  const glsl::Shader vertex = vertexShader("out B { vec2 a; flat int b; } mine; void main() { mine.b = 1; }");
  const auto log = [&](const std::string& input) {
    return desktopLinkLog({vertex, fragmentShader(input + " void main() {}")});
  };
  CHECK(log("in B { vec2 a; flat int b; };") == "");
  checkSays(log("in B { flat int b; vec2 a; };"), "in the vertex shader");
  checkSays(log("in B { vec2 a; flat int b; } two[2];"), "B[2]");
  const glsl::Program captured(Shaders{vertex}, {.captured = {"B.b"}});
  CHECK(captured.interface().captured.at(0).first == 2);
}

TEST_CASE("An output's location comes from the source, else from the options, else is the first free") {
  const Shaders shaders{
      vertexShader(),
      fragmentShader("out vec4 a, b; layout(location = 0) out vec4 c; void main() { a = b = c = vec4(1); }")};
  const auto placesWith = [&](const std::map<std::string, glsl::OutputLocation>& bound) {
    const glsl::Program program(shaders, {.outputLocations = bound});
    std::string places;
    for (const glsl::LocatedVariable& output : program.interface().outputs)
      places += fmt::format("{}{}.{} ", output.name, output.location, output.index);
    return places;
  };
  CHECK(placesWith({}) == "a1.0 b2.0 c0.0 ");
  CHECK(placesWith({{"b", {1}}, {"c", {5}}}) == "a2.0 b1.0 c0.0 ");
  CHECK(placesWith({{"b", {0, 1}}}) == "a2.0 b0.1 c0.0 ");
  checkSays(desktopLinkLog(shaders, {.outputLocations = {{"a", {0}}}}), "overlaps");
}

TEST_CASE("A uniform's initializer may come from any stage, but from no two that differ") {
  const glsl::Shader vertex =
      vertexShader("uniform vec2 u; uniform bool b = true; void main() { gl_Position = vec4(u, b, 1); }");
  const glsl::Program program(vertex, fragmentShader("uniform vec2 u = vec2(1, 2); void main() {}"));
  CHECK(program.interface().initialUniforms ==
        std::vector{std::bit_cast<int32_t>(1.0F), std::bit_cast<int32_t>(2.0F), 1});
  checkSays(desktopLinkLog({vertex, fragmentShader("uniform bool b = false; void main() {}")}),
            "initializer");
}

TEST_CASE("GLSL 1.40 and 1.50 link in one stage") {
  CHECK(desktopLinkLog({vertexShader("#version 140\nvoid f(); void main() { gl_Position = vec4(0); f(); }"),
                        vertexShader("#version 150\nvoid f() { gl_Position.w = 1.0; }")}) == "");
}

TEST_CASE("An array of attributes takes a location for each column of each element") {
  const glsl::Program program(
      Shaders{vertexShader("in vec4 p; in mat2 m[3]; void main() { gl_Position = p + m[2][1].xyxy; }")});
  CHECK(program.interface().attributes.at(0).location == 6);
  CHECK(program.interface().locationOfSlot.size() == 7);
}

}  // namespace
}  // namespace rastrum::test
