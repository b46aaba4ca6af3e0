#include "tests/gl/programs/test_programs.h"

namespace rastrum::test {

TEST_CASE("a shader's source is its strings joined, and is read back as far as it fits") {
  const TestContext context;
  const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
  CHECK(shaderParameter(shader, GL_SHADER_SOURCE_LENGTH) == 0);
  const char* strings[] = {"void not this", "main(){}"};
  const GLint lengths[] = {5, -1};
  glShaderSource(shader, 2, strings, lengths);
  CHECK(shaderParameter(shader, GL_SHADER_SOURCE_LENGTH) == sizeof "void main(){}");

  char text[] = "############";
  GLsizei length = 0;
  glGetShaderSource(shader, 8, &length, text);
  CHECK(std::string(text) == "void ma");
  CHECK(length == 7);
  CHECK(text[8] == '#');
}

TEST_CASE("a fault in a shader sets no error, and its log gives the line") {
  const TestContext context;
  const GLuint shader = compileShader(GL_VERTEX_SHADER, "void main() {\n\n  missing = 1;\n}");
  CHECK(shaderParameter(shader, GL_COMPILE_STATUS) == GL_FALSE);
  char log[512];
  glGetShaderInfoLog(shader, sizeof log, nullptr, log);
  CHECK(std::string(log).find("0:3: 'missing'") != std::string::npos);
}

TEST_CASE("a name of nothing is an invalid value, and one of the other kind an invalid operation") {
  const TestContext context;
  const GLuint shader = glCreateShader(GL_VERTEX_SHADER), program = glCreateProgram();
  glCompileShader(program);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glLinkProgram(shader);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glLinkProgram(shader + program + 1);
  CHECK(glGetError() == GL_INVALID_VALUE);
  CHECK(glCreateShader(GL_TEXTURE_2D) == 0);
  CHECK(glGetError() == GL_INVALID_ENUM);
}

TEST_CASE("a program has at most one shader for each stage, and needs both to link") {
  const TestContext context;
  const GLuint program = glCreateProgram();
  glAttachShader(program, compileShader(GL_VERTEX_SHADER, inEs300(kPlainVertex)));
  glAttachShader(program, glCreateShader(GL_VERTEX_SHADER));
  CHECK(glGetError() == GL_INVALID_OPERATION);
  CHECK_FALSE(links(program));
  CHECK(programParameter(program, GL_INFO_LOG_LENGTH) > 0);
  glUseProgram(program);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glAttachShader(program, compileShader(GL_FRAGMENT_SHADER, inEs300(kPlainFragment)));
  CHECK(links(program));
}

TEST_CASE("deleted shaders and programs keep their names until their last use ends") {
  const TestContext context;
  const GLuint program = useColor("", "vec4(0, 1, 0, 1)");
  GLuint shader = 0;
  glGetAttachedShaders(program, 1, nullptr, &shader);
  glDeleteShader(shader);
  glDeleteProgram(program);
  CHECK(shaderParameter(shader, GL_DELETE_STATUS) == GL_TRUE);
  CHECK(programParameter(program, GL_DELETE_STATUS) == GL_TRUE);
  drawFullViewport();

  glUseProgram(0);
  CHECK_FALSE(glIsProgram(program));
  CHECK_FALSE(glIsShader(shader));
  CHECK(readPixel(0, 0) == Rgba{0, 255, 0, 255});
}

TEST_CASE("a context's use of a program ends with the context") {
  const TestContext first;
  GLuint program = 0;
  {
    const TestContext second(16, 16, 0, &first);
    program = useColor("", "vec4(1)");
    first.makeCurrent();
    glDeleteProgram(program);
    CHECK(glIsProgram(program));
    second.makeCurrent();
  }
  first.makeCurrent();
  CHECK_FALSE(glIsProgram(program));
}

TEST_CASE("linking a program in use replaces what it draws only if it succeeds") {
  const TestContext context;
  const GLuint program = useColor("uniform vec4 tint;", "tint");
  const GLint tint = glGetUniformLocation(program, "tint");
  GLuint shaders[2];
  glGetAttachedShaders(program, 2, nullptr, shaders);
  glDetachShader(program, shaders[shaderParameter(shaders[0], GL_SHADER_TYPE) == GL_VERTEX_SHADER]);
  CHECK_FALSE(links(program));
  glUniform4f(tint, 1, 0, 0, 1);
  CHECK(drawnColor() == Rgba{255, 0, 0, 255});

  glAttachShader(program, compileShader(GL_FRAGMENT_SHADER, inEs300(kPlainFragment)));
  CHECK(links(program));
  CHECK(drawnColor() == Rgba{255, 255, 255, 255});
}

TEST_CASE("samplers of two types on one unit fail validation and draws") {
  const TestContext context;
  const GLuint program = useColor("uniform sampler2D flatMap; uniform samplerCube sky;",
                                  "texture(flatMap, vec2(0)) + texture(sky, vec3(1))");
  glValidateProgram(program);
  CHECK(programParameter(program, GL_VALIDATE_STATUS) == GL_FALSE);
  drawFullViewport();
  CHECK(glGetError() == GL_INVALID_OPERATION);

  glUniform1i(glGetUniformLocation(program, "sky"), 1);
  glValidateProgram(program);
  CHECK(programParameter(program, GL_VALIDATE_STATUS) == GL_TRUE);
}

TEST_CASE("an attribute's location comes from its layout, else its binding, else the first room") {
  const TestContext context;
  const GLuint program = makeEs300(R"(
    layout(location = 1) in vec4 placed; in vec4 bound; in mat2 rest; in vec4 unused;
    void main() { gl_Position = placed + bound + vec4(rest); })");
  glBindAttribLocation(program, 7, "placed");
  glBindAttribLocation(program, 3, "bound");
  REQUIRE(links(program));
  glBindAttribLocation(program, 9, "bound");  // For the next link.
  CHECK(glGetAttribLocation(program, "placed") == 1);
  CHECK(glGetAttribLocation(program, "bound") == 3);
  CHECK(glGetAttribLocation(program, "rest") == 4);
  CHECK(glGetAttribLocation(program, "unused") == -1);
  CHECK(programParameter(program, GL_ACTIVE_ATTRIBUTES) == 3);
}

TEST_CASE("the elements of an array of fragment outputs have locations that follow each other") {
  const TestContext context;
  const GLuint program = makeEs300(kPlainVertex, R"(
    layout(location = 1) out vec4 colors[2]; void main() { colors[0] = colors[1] = vec4(1); })");
  REQUIRE(links(program));
  CHECK(glGetFragDataLocation(program, "colors") == 1);
  CHECK(glGetFragDataLocation(program, "colors[1]") == 2);
  CHECK(glGetFragDataLocation(program, "colors[2]") == -1);
}

TEST_CASE("captured varyings are listed as they were asked for, and must exist") {
  const TestContext context;
  const GLuint program = makeEs300("out vec2 a[3], b[2]; void main() { a[0] = b[1] = vec2(1); }");
  const char* names[] = {"a", "b[1]", "missing"};
  glTransformFeedbackVaryings(program, 2, names, GL_SEPARATE_ATTRIBS);
  REQUIRE(links(program));
  CHECK(programParameter(program, GL_TRANSFORM_FEEDBACK_BUFFER_MODE) == GL_SEPARATE_ATTRIBS);
  for (const GLuint i : {0, 1}) {
    char name[8];
    GLsizei size = 0;
    GLenum type = 0;
    glGetTransformFeedbackVarying(program, i, sizeof name, nullptr, &size, &type, name);
    CHECK(std::string(name) == names[i]);
    CHECK(size == (i == 0 ? 3 : 1));
    CHECK(type == GL_FLOAT_VEC2);
  }
  glTransformFeedbackVaryings(program, 3, names, GL_INTERLEAVED_ATTRIBS);
  CHECK_FALSE(links(program));
}

}  // namespace rastrum::test
