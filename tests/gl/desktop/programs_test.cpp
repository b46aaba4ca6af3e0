// What desktop OpenGL adds to shader and program objects.
#include <algorithm>

#include "tests/gl/programs/test_programs.h"
#include "tests/gl/support/desktop.h"

namespace rastrum::test {
namespace {

using StageSource = std::pair<GLenum, std::string>;

// In GLSL 3.30, with a vertex shader that passes its position on. It is not linked.
GLuint makeDesktopProgram(std::vector<StageSource> sources) {
  sources.emplace_back(GL_VERTEX_SHADER, "layout(location = 0) " + std::string(kPlainVertex));
  const GLuint program = glCreateProgram();
  for (const auto& [type, source] : sources)
    glAttachShader(program, compileShader(type, "#version 330 core\n" + source));
  return program;
}

GLuint useDesktopColor(const std::string& declarations, const std::string& expression) {
  const GLuint program = makeDesktopProgram(
      {{GL_FRAGMENT_SHADER, declarations + "\nout vec4 color; void main() { color = " + expression + "; }"}});
  REQUIRE(links(program));
  glUseProgram(program);
  return program;
}

TEST_CASE("OpenGL ES has neither desktop GLSL nor geometry shaders") {
  const TestContext context;
  CHECK(shaderParameter(compileShader(GL_VERTEX_SHADER, "#version 330\nvoid main() {}"), GL_COMPILE_STATUS) ==
        GL_FALSE);
  CHECK(glCreateShader(GL_GEOMETRY_SHADER) == 0);
  CHECK(glGetError() == GL_INVALID_ENUM);
}

TEST_CASE("A source without a version draws as GLSL 1.10") {
  const TestContext context(DesktopProfile::Compatibility);
  useProgram("attribute vec4 position; varying float v; void main() { v = 0.2; gl_Position = position; }",
             "varying float v; void main() { gl_FragColor = vec4(v, __VERSION__ == 110, 0, 1); }");
  CHECK(drawnColor() == Rgba{51, 255, 0, 255});
}

TEST_CASE("128 components reach the fragment shader, through the clipper and in every polygon mode") {
  const TestContext context(DesktopProfile::Compatibility);
  CHECK(getInteger(GL_MAX_FRAGMENT_INPUT_COMPONENTS) == 128);
  // Two of `first` go unread, so the first half of the varyings does not end on a unit of the records.
  useProgram(R"(#version 330
    in vec4 position; out vec4 first, many[29]; flat out ivec4 whole; noperspective out vec4 last;
    void main() {
      gl_Position = vec4(0.9 * position.xy, 2 * position.x, 1);
      first = last = position.xyxy;
      for (int i = 0; i < 29; ++i) many[i] = position.x + vec4(0, 1, 2, 3) + 4 * i;
      whole = ivec4(5, 6, 7, 8);
    })",
             R"(#version 330
    in vec4 first, many[29]; flat in ivec4 whole; noperspective in vec4 last; out vec4 color;
    void main() {
      float error = distance(first.xy, last.zw) + distance(vec4(whole), vec4(5, 6, 7, 8));
      for (int i = 0; i < 29; ++i) error += distance(many[i], first.x + vec4(0, 1, 2, 3) + 4 * i);
      color = vec4(error >= 0.01, error < 0.01, 0, 1);
    })");
  for (const GLenum mode : {GL_FILL, GL_LINE, GL_POINT}) {
    glPolygonMode(GL_FRONT_AND_BACK, mode);
    glClear(GL_COLOR_BUFFER_BIT);
    drawFullViewport();
    const std::vector<Rgba> pixels = readPixels(16, 16);
    CHECK(std::ranges::count(pixels, Rgba{0, 255, 0, 255}) >= 4);
    CHECK(std::ranges::count(pixels, Rgba{255, 0, 0, 255}) == 0);
  }
}

TEST_CASE("A uniform starts with its initializer, again after each link") {
  const TestContext context(DesktopProfile::Compatibility);
  const GLuint program =
      useDesktopColor("uniform vec2 tint[2] = vec2[](vec2(1, 0.2), vec2(0.4, 0));", "vec4(tint[0], tint[1])");
  glUniform2f(glGetUniformLocation(program, "tint[1]"), 0, 1);
  CHECK(drawnColor() == Rgba{255, 51, 0, 255});
  REQUIRE(links(program));
  CHECK(drawnColor() == Rgba{255, 51, 102, 0});
  char name[16];
  glGetActiveUniformName(program, 0, sizeof name, nullptr, name);
  CHECK(std::string(name) == "tint[0]");
}

TEST_CASE("The source can give locations and bindings, and an unused location ignores values") {
  const TestContext context(DesktopProfile::Core);
  const GLuint program = useDesktopColor(R"(#extension GL_ARB_explicit_uniform_location : require
    #extension GL_ARB_shading_language_420pack : require
    layout(binding = 5) uniform sampler1D images[2];
    layout(location = 3) uniform float used[2];
    layout(location = 9) uniform int unused;
    layout(binding = 7) uniform Block { vec4 v; } blocks[2];)",
                                         "texture(images[1], used[1]) + blocks[1].v");
  CHECK(glGetUniformLocation(program, "used[1]") == 4);
  CHECK(glGetUniformLocation(program, "images") > 9);
  glUniform1i(9, 1);
  GLint unit = 0, binding = 0;
  glGetUniformiv(program, glGetUniformLocation(program, "images[1]"), &unit);
  glGetActiveUniformBlockiv(program, glGetUniformBlockIndex(program, "Block[1]"), GL_UNIFORM_BLOCK_BINDING,
                            &binding);
  CHECK(unit == 6);
  CHECK(binding == 8);
}

TEST_CASE("An output bound to index 1 is the second source of blending") {
  const TestContext context(DesktopProfile::Compatibility);
  const GLuint program = makeDesktopProgram(
      {{GL_FRAGMENT_SHADER,
        "out vec4 factor, color; void main() { color = vec4(1, 1, 0, 1); factor = vec4(0.2, 0.4, 1, 1); }"}});
  glBindFragDataLocationIndexed(program, 1, 1, "factor");
  CHECK(glGetError() == GL_INVALID_VALUE);
  glBindFragDataLocationIndexed(program, 0, 1, "factor");
  REQUIRE(links(program));
  CHECK(glGetFragDataIndex(program, "factor") == 1);
  CHECK(glGetFragDataLocation(program, "color") == 0);
  glUseProgram(program);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC1_COLOR, GL_ZERO);
  CHECK(drawnColor() == Rgba{51, 102, 0, 255});
}

TEST_CASE("Only a linked program with a geometry shader has a layout to ask for") {
  const TestContext context(DesktopProfile::Core);
  const GLuint program =
      makeDesktopProgram({{GL_GEOMETRY_SHADER, "layout(triangles_adjacency) in; uniform B { int i; };"},
                          {GL_GEOMETRY_SHADER, "layout(line_strip, max_vertices = 6) out; void main() {}"}});
  programParameter(program, GL_GEOMETRY_VERTICES_OUT);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  REQUIRE(links(program));
  CHECK(programParameter(program, GL_GEOMETRY_VERTICES_OUT) == 6);
  CHECK(programParameter(program, GL_GEOMETRY_INPUT_TYPE) == GL_TRIANGLES_ADJACENCY);
  CHECK(programParameter(program, GL_GEOMETRY_OUTPUT_TYPE) == GL_LINE_STRIP);
  GLint isReferenced = 0;
  glGetActiveUniformBlockiv(program, 0, GL_UNIFORM_BLOCK_REFERENCED_BY_GEOMETRY_SHADER, &isReferenced);
  CHECK(isReferenced == GL_TRUE);
  programParameter(useDesktopColor("", "vec4(1)"), GL_GEOMETRY_VERTICES_OUT);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

}  // namespace
}  // namespace rastrum::test
