#include "tests/glsl/support/sources.h"

namespace rastrum::test {
namespace {

// Its result is `vec4(read)`.
std::string stageWith(glsl::Stage stage, const std::string& declarations, const std::string& read) {
  const bool isVertex = stage == glsl::Stage::Vertex;
  return es300(fmt::format("{} {} void main() {{ {} = vec4({}); }}", isVertex ? "" : "out vec4 color;",
                           declarations, isVertex ? "gl_Position" : "color", read));
}
std::string vertexWith(const std::string& declarations, const std::string& read = "0") {
  return stageWith(glsl::Stage::Vertex, declarations, read);
}
std::string fragmentWith(const std::string& declarations, const std::string& read = "0") {
  return stageWith(glsl::Stage::Fragment, declarations, read);
}

template <class T>
std::string namesOf(const std::vector<T>& named) {
  std::string names;
  for (const T& one : named) names += (names.empty() ? "" : " ") + one.name;
  return names;
}

}  // namespace

TEST_CASE("a varying must be declared alike in both stages, but for its precision") {
  CHECK(linkLog(vertexWith("out highp vec2 a;"), fragmentWith("in lowp vec2 a; in vec3 unused;", "a.x")) ==
        "");
  checkSays(linkLog(vertexWith("out vec2 a;"), fragmentWith("in vec3 a[2];")),
            "`vec2 a` in the vertex shader, but `vec3 a[2]`");
  checkSays(linkLog(vertexWith("out vec2 a;"), fragmentWith("flat in vec2 a;")), "flat in only one");
  checkSays(linkLog(vertexWith(""), fragmentWith("in float a;", "a")), "does not declare");
  checkSays(linkLog("void main() {}", fragmentWith("")), "version");
}

TEST_CASE("only the varyings that are read or captured count toward the limit") {
  const std::string vertex = vertexWith("out vec4 a[32]; out float b;");
  CHECK(linkLog(vertex, fragmentWith("in vec4 a[32]; in float b;", "a[31]")) == "");
  checkSays(linkLog(vertex, fragmentWith("in vec4 a[32]; in float b;", "a[31] + b")), "129 components");
  checkSays(linkLog(vertex, fragmentWith("in vec4 a[32];", "a[31]"), {.captured = {"b"}}), "129 components");
}

TEST_CASE("captured varyings follow those that are read, and none is captured twice") {
  const std::string vertex = vertexWith("out vec2 a[3]; out vec3 b;"),
                    fragment = fragmentWith("in vec3 b;", "b, 1");
  const glsl::Program program = linked(vertex, fragment, {.captured = {"a[2]", "b", "gl_Position"}});
  const auto& captured = program.interface().captured;
  CHECK(captured.at(0).first == 3 + 2 * 2);
  CHECK(captured.at(0).scalars() == 2);
  CHECK(captured.at(1).first == 0);
  CHECK(captured.at(2).first == glsl::CapturedVarying::kPosition);
  checkSays(linkLog(vertex, fragment, {.captured = {"a", "a[1]"}}), "twice");
  checkSays(linkLog(vertex, fragment, {.captured = {"a[3]"}}), "cannot be captured");
}

TEST_CASE("gl_FrontFacing cannot be invariant") {
  checkSays(linkLog("void main() { gl_Position = vec4(1); }",
                    "invariant gl_FrontFacing; void main() { gl_FragColor = vec4(gl_FrontFacing); }"),
            "invariant");
}

TEST_CASE("attributes may share a location only in GLSL ES 1.00, and then share its slot") {
  const glsl::LinkOptions options{{{"a", 5}, {"b", 6}}};
  const glsl::Program program =
      linked("attribute mat2 a; attribute vec4 b; void main() { gl_Position = vec4(a) + b; }",
             "void main() {}", options);
  CHECK(program.interface().locationOfSlot == std::vector{5, 6});
  checkSays(linkLog(vertexWith("in mat2 a; in vec4 b;", "vec4(a) + b"), fragmentWith(""), options),
            "overlaps");
  checkSays(linkLog(vertexWith("in mat2 a; in vec4 b;", "b"), fragmentWith(""), options), "overlaps");
  checkSays(linkLog(vertexWith("layout(location = 13) in mat4 a;", "a[0]"), fragmentWith("")),
            "does not fit");
  checkSays(
      linkLog(vertexWith("in mat4 a, b, c, d; in float e;", "(a * b * c * d)[0] * e"), fragmentWith("")),
      "no room");
}

TEST_CASE("gl_FragData reaches as far as it is written, and gl_FragColor goes everywhere") {
  const glsl::Program indexed = linked("void main() {}", "void main() { gl_FragData[2] = vec4(1); }");
  CHECK(indexed.interface().outputs.at(0).arraySize == 3);
  CHECK_FALSE(indexed.interface().broadcastsColor);
  CHECK(linked("void main() {}", "void main() { gl_FragColor = vec4(1); }").interface().broadcastsColor);
}

TEST_CASE("a uniform, or a member of one, is active if either stage's result depends on it") {
  const std::string uniforms =
      "struct S { float a, b[2]; sampler2D c; }; uniform S s[2]; uniform int i, unused;";
  const glsl::Program program = linked(vertexWith(uniforms + "float f() { return float(unused); }", "s[1].a"),
                                       fragmentWith("precision highp int;" + uniforms, "s[i].b[0]"));
  CHECK(namesOf(program.interface().uniforms) == "s[0].b s[1].a s[1].b i");
}

TEST_CASE("a uniform must be declared alike in both stages") {
  checkSays(linkLog(vertexWith("struct S { int a; }; uniform S s;"),
                    fragmentWith("struct S { int b; }; uniform S s;")),
            "int b");
  checkSays(linkLog(vertexWith("uniform Block { mat2 m; };"),
                    fragmentWith("layout(row_major) uniform Block { mat2 m; };")),
            "row_major");
  checkSays(linkLog(vertexWith("uniform Block { float a; };"), fragmentWith("uniform float a;")),
            "`a` names another");

  const std::string vertex = "uniform float a; void main() { gl_Position.x = a; }";
  CHECK(linkLog(vertex, "uniform lowp float a; void main() {}") == "");
  checkSays(linkLog(vertex, "uniform lowp float a; void main() { gl_FragColor.r = a; }"), "`highp float a`");
}

TEST_CASE("the elements of an array of blocks are listed one by one, and their members once") {
  const glsl::Program program = linked(
      vertexWith("uniform Light { vec3 at; float power; } lights[2];", "lights[1].power"), fragmentWith(""));
  const glsl::Interface& active = program.interface();
  CHECK(namesOf(active.blocks) == "Light[0] Light[1]");
  CHECK(namesOf(active.uniforms) == "Light.at Light.power");
  CHECK(active.blocks.at(1).bytes == 16);
  CHECK(active.blocks.at(1).inVertexStage);
  CHECK_FALSE(active.blocks.at(1).inFragmentStage);
}

TEST_CASE("uniforms link up to each limit, and not past it") {
  const auto check = [](std::string_view declaration, const char* read, int limit) {
    CHECK(fragmentLog(fmt::format(fmt::runtime(declaration), limit), read) == "");
    CHECK(fragmentLog(fmt::format(fmt::runtime(declaration), limit + 1), read) != "");
  };
  check("uniform vec4 a[{}];", "color = a[0];", glsl::kMaxUniformVectors);
  check("uniform sampler2D a[{}];", "color = texture(a[0], vec2(0));", glsl::kMaxSamplersInStage);
  check("uniform Block {{ vec4 a; }} b[{}];", "color = b[0].a;", glsl::kMaxBlocksInStage);
  check("uniform Block {{ vec4 a[{}]; }};", "color = a[0];", glsl::kMaxBlockBytes / 16);
}

}  // namespace rastrum::test
