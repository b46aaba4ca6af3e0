// What desktop OpenGL adds to the pipeline: polygon modes, logic operations, adjacency and layers.
#include <algorithm>

#include "tests/gl/support/drawing.h"
#include "tests/gl/support/test_images.h"
// Desktop OpenGL's names come after those of OpenGL ES.
#include <GL/gl.h>

namespace rastrum::test {
namespace {

constexpr Rgba kUndrawn{0, 0, 0, 0}, kDrawn{255, 51, 0, 255};

// Its corners are the centres of pixels (2, 2), (12, 2) and (2, 12).
void drawCornerTriangle(const Rgba& color) {
  const float low = 2.5F / 8 - 1, high = 12.5F / 8 - 1, corners[] = {low, low, high, low, low, high};
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
  glEnableVertexAttribArray(0);
  glVertexAttrib4f(1, float(color[0]) / 255, float(color[1]) / 255, float(color[2]) / 255,
                   float(color[3]) / 255);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

Rgba readLayer(GLuint texture, int layer) {
  bindNewFramebuffer();
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, layer);
  return readPixel(1, 1);
}

}  // namespace

TEST_CASE("a polygon mode draws edges or corners, under its own switch for the offset") {
  const TestContext context(DesktopProfile::Compatibility);
  RASTRUM_FIND(decltype(&::glPolygonMode), glPolygonMode);
  useFlatColor();
  glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
  drawCornerTriangle(kDrawn);
  CHECK(std::ranges::count(readPixels(16, 16), kDrawn) == 3);

  glEnable(GL_DEPTH_TEST);
  glClear(GL_DEPTH_BUFFER_BIT);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  fillViewport(kUndrawn);
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glPolygonOffset(0, -4);
  for (const GLenum offset : {GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_POINT, GL_POLYGON_OFFSET_LINE}) {
    glEnable(offset);
    drawCornerTriangle(kDrawn);
    CHECK(readPixel(7, 2) == (offset == GL_POLYGON_OFFSET_LINE ? kDrawn : kUndrawn));
    CHECK(readPixel(4, 4) == kUndrawn);
  }

  glPolygonMode(GL_FRONT_AND_BACK, GL_LINES);
  CHECK(glGetError() == GL_INVALID_ENUM);
  std::array<GLint, 2> modes{};
  glGetIntegerv(GL_POLYGON_MODE, modes.data());
  CHECK(modes == std::array{GL_LINE, GL_LINE});
}

TEST_CASE("a logic operation takes the place of blending") {
  const TestContext context(DesktopProfile::Compatibility);
  RASTRUM_FIND(decltype(&::glLogicOp), glLogicOp);
  useFlatColor();
  fillViewport({0x0f, 0x33, 0x55, 0xff});
  glEnable(GL_BLEND);
  glBlendFunc(GL_ZERO, GL_ZERO);
  glEnable(GL_COLOR_LOGIC_OP);
  glLogicOp(GL_XOR);
  fillViewport({0xff, 0x11, 0x55, 0x01});
  CHECK(readPixel(3, 3) == Rgba{0xf0, 0x22, 0x00, 0xfe});
  CHECK(getInteger(GL_LOGIC_OP_MODE) == GL_XOR);
}

TEST_CASE("a point's coordinates start from the origin that was chosen") {
  const TestContext context(DesktopProfile::Compatibility);
  RASTRUM_FIND(PFNGLPOINTPARAMETERIPROC, glPointParameteri);
  useProgram("#version 300 es\nvoid main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 16.0; }",
             "#version 300 es\nout highp vec4 color; void main() { color = vec4(gl_PointCoord.y > 0.5); }");
  glEnable(GL_PROGRAM_POINT_SIZE);
  for (const GLint origin : {GL_LOWER_LEFT, GL_UPPER_LEFT}) {
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, origin);
    glDrawArrays(GL_POINTS, 0, 1);
    CHECK(readPixel(8, origin == GL_LOWER_LEFT ? 15 : 0)[0] == 255);
  }
}

TEST_CASE("desktop OpenGL captures any primitives as far as they fit, and counts them all") {
  const TestContext context(DesktopProfile::Compatibility);
  useCapturing("#version 300 es\nflat out int id; void main() { id = gl_VertexID; }", {"id"});
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                   makeBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, std::vector(5, -1)));
  std::array<GLuint, 2> queries{}, counts{};
  glGenQueries(2, queries.data());
  glBeginQuery(GL_PRIMITIVES_GENERATED, queries[0]);
  glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, queries[1]);
  glBeginTransformFeedback(GL_LINES);
  glDrawArrays(GL_LINE_STRIP_ADJACENCY, 0, 7);
  glDrawArrays(GL_LINES, 0, 2);
  glEndTransformFeedback();
  glEndQuery(GL_PRIMITIVES_GENERATED);
  glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
  for (size_t i = 0; i < queries.size(); ++i) glGetQueryObjectuiv(queries[i], GL_QUERY_RESULT, &counts[i]);
  CHECK(counts == std::array{5U, 2U});
  CHECK(readBuffer<int>(GL_TRANSFORM_FEEDBACK_BUFFER) == std::vector{1, 2, 2, 3, -1});
}

TEST_CASE("a layered framebuffer is cleared in every layer, and drawn in its first") {
  const TestContext context(DesktopProfile::Compatibility);
  RASTRUM_FIND(PFNGLFRAMEBUFFERTEXTUREPROC, glFramebufferTexture);
  const GLuint texture = bindNewTexture(GL_TEXTURE_2D_ARRAY);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 16, 16, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  const GLuint layered = bindNewFramebuffer();
  glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
  const Rgba blue{0, 0, 255, 255}, green{0, 255, 0, 255};
  clearRectangle(0, 0, 4, 4, blue);
  useFlatColor();
  fillViewport(kDrawn);
  CHECK(readLayer(texture, 0) == kDrawn);
  CHECK(readLayer(texture, 2) == blue);

  // Clearing the first layer alone does not make the clear of all needless.
  glBindFramebuffer(GL_FRAMEBUFFER, layered);
  clearRectangle(0, 0, 16, 16, green);
  bindNewFramebuffer();
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, 0);
  clearRectangle(0, 0, 16, 16, blue);
  CHECK(readLayer(texture, 0) == blue);
  CHECK(readLayer(texture, 1) == green);

  glBindFramebuffer(GL_FRAMEBUFFER, layered);
  attachRenderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 16, 16);
  CHECK(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS);
}

TEST_CASE("a geometry shader sends its primitives to layers, and they are counted") {
  const TestContext context(DesktopProfile::Compatibility);
  RASTRUM_FIND(PFNGLFRAMEBUFFERTEXTUREPROC, glFramebufferTexture);
  const GLuint program = makeProgram("#version 330\nvoid main() {}", R"(#version 330
    out vec4 color; void main() { color = vec4(gl_PrimitiveID) / 255.0; })");
  const char* const source = R"(#version 330
    layout(points) in; layout(triangle_strip, max_vertices = 4) out;
    void main() {
      for (int i = 0; i < 4; ++i) {
        gl_Position = vec4(i % 2 * 2 - 1, i / 2 * 2 - 1, 0, 1);
        gl_Layer = 2 - gl_PrimitiveIDIn;
        gl_PrimitiveID = 10 + gl_PrimitiveIDIn;
        EmitVertex();
      }
    })";
  const GLuint shader = glCreateShader(GL_GEOMETRY_SHADER);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glLinkProgram(program);
  glUseProgram(program);

  const GLuint texture = bindNewTexture(GL_TEXTURE_2D_ARRAY);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 16, 16, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  bindNewFramebuffer();
  glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
  glDrawArrays(GL_LINES, 0, 2);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  GLuint query = 0, count = 0;
  glGenQueries(1, &query);
  glBeginQuery(GL_PRIMITIVES_GENERATED, query);
  glDrawArrays(GL_POINTS, 0, 3);
  glEndQuery(GL_PRIMITIVES_GENERATED);
  glGetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
  CHECK(count == 6);
  for (int layer = 0; layer < 3; ++layer) CHECK(readLayer(texture, layer)[0] == 12 - layer);
}

TEST_CASE("a desktop context filters across a cube's edges only once it is told to") {
  const TestContext context(DesktopProfile::Compatibility);
  bindNewTexture(GL_TEXTURE_CUBE_MAP);
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  for (int face = 0; face < 6; ++face)
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 plainTexels(4, {face == 0 ? 200 : 0, 0, 0, 0}).data());
  useExpression("texture(image, vec3(1, 0, 0.75))", "samplerCube");
  CHECK(shadeBytes()[0] == 200);
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  CHECK(shadeBytes()[0] == 150);
}

TEST_CASE("two sources can be blended into one draw buffer only") {
  const TestContext context(DesktopProfile::Compatibility);
  bindNewFramebuffer(GL_RGBA8, 4, 4);
  attachRenderbuffer(GL_COLOR_ATTACHMENT1, GL_RGBA8, 4, 4);
  const GLenum both[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
  glDrawBuffers(2, both);
  useFlatColor();
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC1_COLOR);
  fillViewport(kDrawn);
  CHECK(glGetError() == GL_NO_ERROR);
  glEnable(GL_BLEND);
  fillViewport(kDrawn);
  CHECK(glGetError() == GL_INVALID_OPERATION);

  glDrawBuffers(1, both);
  useProgram("#version 330\nin vec4 position; void main() { gl_Position = position; }", R"(#version 330
    layout(location = 0, index = 0) out vec4 color; layout(location = 0, index = 1) out vec4 cover;
    void main() { color = vec4(0, 0, 0.2, 0); cover = vec4(0.8, 0, 1, 1); })");
  drawFullViewport();
  CHECK(readPixel(1, 1) == Rgba{51, 51, 51, 0});
}

TEST_CASE("OpenGL ES has neither adjacency, a second source nor logic operations") {
  const TestContext context;
  glDrawArrays(GL_LINES_ADJACENCY, 0, 0);
  CHECK(glGetError() == GL_INVALID_ENUM);
  glBlendFunc(GL_ONE, GL_SRC1_COLOR);
  CHECK(glGetError() == GL_INVALID_ENUM);
  glEnable(GL_COLOR_LOGIC_OP);
  CHECK(glGetError() == GL_INVALID_ENUM);
}

}  // namespace rastrum::test
