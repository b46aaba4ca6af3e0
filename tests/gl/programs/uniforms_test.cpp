#include "tests/gl/programs/test_programs.h"

namespace rastrum::test {
namespace {

template <size_t kCount>
std::array<float, kCount> uniformFloats(GLuint program, const char* name) {
  std::array<float, kCount> values{};
  glGetUniformfv(program, glGetUniformLocation(program, name), values.data());
  return values;
}

GLint parameterOfUniform(GLuint program, const char* name, GLenum parameter) {
  GLuint index = 0;
  glGetUniformIndices(program, 1, &name, &index);
  GLint value = -2;
  glGetActiveUniformsiv(program, 1, &index, parameter, &value);
  return value;
}

}  // namespace

TEST_CASE("uniforms start as zero, and a draw sees the values that they had then") {
  const TestContext context;
  const GLuint program = useColor("uniform vec4 tint;", "tint");
  CHECK(uniformFloats<4>(program, "tint") == std::array<float, 4>{});
  glUniform4f(glGetUniformLocation(program, "tint"), 1, 0, 1, 1);
  drawFullViewport();
  glUniform4f(glGetUniformLocation(program, "tint"), 0, 0, 0, 0);
  CHECK(readPixel(0, 0) == Rgba{255, 0, 255, 255});
}

TEST_CASE("values past the end of an array of uniforms are ignored") {
  const TestContext context;
  const GLuint program =
      useColor("uniform float before, list[3], after;", "vec4(before, list[1], list[2], after)");
  const float ones[] = {1, 1, 1, 1};
  glUniform1fv(glGetUniformLocation(program, "list[2]"), 4, ones);
  CHECK(drawnColor() == Rgba{0, 0, 255, 0});
}

TEST_CASE("only a basic type, or an element of an array of one, has a location") {
  const TestContext context;
  const GLuint program = useColor("struct Light { vec4 colors[2]; float power; }; uniform Light lights[2];",
                                  "lights[1].colors[1] * lights[1].power");
  const GLint first = glGetUniformLocation(program, "lights[1].colors");
  CHECK(first >= 0);
  CHECK(glGetUniformLocation(program, "lights[1].colors[0]") == first);
  CHECK(glGetUniformLocation(program, "lights[1].colors[1]") == first + 1);
  for (const char* name :
       {"lights", "lights[1]", "lights[1].colors[2]", "lights[1].colors[-1]", "lights[1].colors[]",
        "lights[1].colors[1", "lights[1].power[0]", "lights[1].colors[4294967296]", ""})
    CHECK_MESSAGE(glGetUniformLocation(program, name) == -1, std::string(name));
}

TEST_CASE("a matrix given by rows is stored by columns") {
  const TestContext context;
  const GLuint program = useColor("uniform mat2x3 m[2];", "vec4(m[1] * vec2(1), 1)");
  const float rows[] = {0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6};
  glUniformMatrix2x3fv(glGetUniformLocation(program, "m"), 2, GL_TRUE, rows);
  CHECK(uniformFloats<6>(program, "m[1]") == std::array<float, 6>{1, 3, 5, 2, 4, 6});
}

TEST_CASE("a bool uniform takes any type of call, and is true unless given zero") {
  const TestContext context;
  const GLuint program = useColor("uniform bvec2 a, b;", "vec4(a, b)");
  glUniform2f(glGetUniformLocation(program, "a"), 0.25f, -0.0f);
  glUniform2ui(glGetUniformLocation(program, "b"), 0, 256);
  CHECK(uniformFloats<2>(program, "a") == std::array<float, 2>{1, 0});
  CHECK(drawnColor() == Rgba{255, 0, 0, 255});
}

TEST_CASE("a wrong call on a uniform sets an error and changes nothing") {
  const TestContext context;
  const GLuint program = useColor("uniform vec2 at; uniform sampler2D maps[2];", "texture(maps[1], at)");
  const GLint at = glGetUniformLocation(program, "at"), maps = glGetUniformLocation(program, "maps");
  const float values[] = {1, 2, 3, 4};
  glUniform2i(at, 1, 2);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glUniform3fv(at, 1, values);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glUniform2fv(at, 2, values);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glUniform1f(maps, 1);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glUniform2fv(-2, 1, values);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  const GLint units[] = {1, getInteger(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS)};
  glUniform1iv(maps, 2, units);
  CHECK(glGetError() == GL_INVALID_VALUE);
  glUniform2fv(-1, 1, values);  // No error.
  CHECK(uniformFloats<2>(program, "at") == std::array<float, 2>{});
  CHECK(uniformFloats<1>(program, "maps")[0] == 0);
}

TEST_CASE("an active array is listed by its first element, with its size and type") {
  const TestContext context;
  const GLuint program = useColor("uniform uvec3 list[4]; uniform float unused;", "vec4(list[3], 1)");
  REQUIRE(programParameter(program, GL_ACTIVE_UNIFORMS) == 1);
  CHECK(programParameter(program, GL_ACTIVE_UNIFORM_MAX_LENGTH) == sizeof "list[0]");
  char name[16];
  GLint size = 0;
  GLenum type = 0;
  glGetActiveUniform(program, 0, sizeof name, nullptr, &size, &type, name);
  CHECK(std::string(name) == "list[0]");
  CHECK(size == 4);
  CHECK(type == GL_UNSIGNED_INT_VEC3);
  CHECK(parameterOfUniform(program, "list", GL_UNIFORM_OFFSET) == -1);
}

TEST_CASE("a block's members lie where the rules of std140 put them") {
  const TestContext context;
  const GLuint program = useColor(R"(
    struct Pair { bool on; vec2 at; };
    layout(std140) uniform Block { float a; vec3 b; float c; float d[2]; layout(row_major) mat2x3 e; Pair f[2]; };)",
                                  "vec4(a)");
  for (const auto& [name, offset] :
       {std::pair{"a", 0}, {"b", 16}, {"c", 28}, {"d", 32}, {"e", 64}, {"f[1].at", 136}})
    CHECK(parameterOfUniform(program, name, GL_UNIFORM_OFFSET) == offset);
  CHECK(parameterOfUniform(program, "d", GL_UNIFORM_ARRAY_STRIDE) == 16);
  CHECK(parameterOfUniform(program, "e", GL_UNIFORM_MATRIX_STRIDE) == 16);
  CHECK(parameterOfUniform(program, "e", GL_UNIFORM_IS_ROW_MAJOR) == GL_TRUE);
  CHECK(parameterOfUniform(program, "f[0].on", GL_UNIFORM_TYPE) == GL_BOOL);
  CHECK(glGetUniformLocation(program, "a") == -1);
  GLint bytes = 0;
  glGetActiveUniformBlockiv(program, glGetUniformBlockIndex(program, "Block"), GL_UNIFORM_BLOCK_DATA_SIZE,
                            &bytes);
  CHECK(bytes == 144);
}

TEST_CASE("each element of an array of blocks reads the buffer that its binding names") {
  const TestContext context;
  const GLuint program = useColor("layout(std140) uniform Tint { vec4 value; } tints[2];", "tints[1].value");
  const float cyan[] = {0, 1, 1, 1};
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBufferBase(GL_UNIFORM_BUFFER, 5, buffer);
  glBufferData(GL_UNIFORM_BUFFER, sizeof cyan, cyan, GL_STATIC_DRAW);
  glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Tint[1]"), 5);
  CHECK(drawnColor() == Rgba{0, 255, 255, 255});
  CHECK(parameterOfUniform(program, "Tint.value", GL_UNIFORM_OFFSET) == 0);
}

}  // namespace rastrum::test
