#include <random>

#include "tests/gl/support/desktop.h"

namespace rastrum::test {
namespace {

constexpr Rgba kNothing{0, 0, 0, 0}, kPureRed{255, 0, 0, 255}, kPureGreen{0, 255, 0, 255};

struct FlatColorContext : TestContext {
  FlatColorContext() : TestContext(DesktopProfile::Compatibility) {
    useFlatColor();
    glVertexAttrib4Nub(1, 255, 0, 0, 255);
  }
};

// Vertex i is at the centre of pixel (i, 0).
void feedBottomRow() {
  static constexpr auto kRow = [] {
    std::array<double, 32> row{};
    for (size_t i = 0; i < 16; ++i) row[2 * i] = (double(i) + 0.5) / 8 - 1, row[2 * i + 1] = 0.5 / 8 - 1;
    return row;
  }();
  glVertexAttribPointer(0, 2, GL_DOUBLE, GL_FALSE, 0, kRow.data());
  glEnableVertexAttribArray(0);
}

// A bit for each pixel of the bottom row that was drawn. It clears them.
int takeBottomRow() {
  int bits = 0;
  for (int x = 0; x < 16; ++x) bits |= int(readPixel(x, 0) != kNothing) << x;
  glClear(GL_COLOR_BUFFER_BIT);
  return bits;
}

template <class Work>
GLuint64 countDuring(GLenum target, GLuint query, const Work& work) {
  glBeginQuery(target, query);
  work();
  glEndQuery(target);
  GLuint64 result = 0;
  glGetQueryObjectui64v(query, GL_QUERY_RESULT, &result);
  return result;
}

}  // namespace

TEST_CASE_FIXTURE(FlatColorContext, "a base vertex is added to each index but the one that restarts") {
  feedBottomRow();
  const GLubyte indices[] = {0, 2, 5, 255};
  glDrawElementsBaseVertex(GL_POINTS, 3, GL_UNSIGNED_BYTE, indices, 4);
  CHECK(takeBottomRow() == 0b100101'0000);
  glDrawElementsBaseVertex(GL_POINTS, 3, GL_UNSIGNED_BYTE, indices, -1);
  CHECK(takeBottomRow() == 0);

  glEnable(GL_PRIMITIVE_RESTART);
  glDrawElementsBaseVertex(GL_POINTS, 3, GL_UNSIGNED_BYTE, indices, -1);
  CHECK(takeBottomRow() == 0b10010);
  glPrimitiveRestartIndex(255);
  glDrawElements(GL_POINTS, 4, GL_UNSIGNED_BYTE, indices);
  CHECK(takeBottomRow() == 0b100101);
}

TEST_CASE_FIXTURE(FlatColorContext, "a multi-draw makes all of its draws, or none") {
  feedBottomRow();
  const GLint firsts[] = {1, 8, 0}, counts[] = {2, 3, -1};
  glMultiDrawArrays(GL_POINTS, firsts, counts, 2);
  CHECK(takeBottomRow() == 0b111'00000'11'0);
  glMultiDrawArrays(GL_POINTS, firsts, counts, 3);
  CHECK(glGetError() == GL_INVALID_VALUE);
  CHECK(takeBottomRow() == 0);

  const GLushort indices[] = {0, 1, 3};
  const void* const starts[] = {indices, indices};
  glMultiDrawElementsBaseVertex(GL_POINTS, counts, GL_UNSIGNED_SHORT, starts, 2, firsts);
  CHECK(takeBottomRow() == 0b1011'00000'11'0);
}

TEST_CASE_FIXTURE(FlatColorContext, "an attribute in BGRA order has red third") {
  feedBottomRow();
  glEnableVertexAttribArray(1);
  for (const auto& [type, word] : {std::pair<GLenum, GLuint>{GL_UNSIGNED_BYTE, 0xffff0000},
                                   {GL_UNSIGNED_INT_2_10_10_10_REV, 0xfff00000}}) {
    glVertexAttribPointer(1, GL_BGRA, type, GL_TRUE, 0, &word);
    glDrawArrays(GL_POINTS, 0, 1);
    CHECK(readPixel(0, 0) == kPureRed);
  }
  glVertexAttribPointer(1, GL_BGRA, GL_UNSIGNED_BYTE, GL_FALSE, 0, nullptr);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_FIXTURE(FlatColorContext, "a current attribute can be given in any type") {
  const auto current = [] {
    std::array<double, 4> value{};
    glGetVertexAttribdv(2, GL_CURRENT_VERTEX_ATTRIB, value.data());
    return value;
  };
  glVertexAttrib2s(2, -3, 7);
  CHECK(current() == std::array<double, 4>{-3, 7, 0, 1});
  glVertexAttrib4Nbv(2, std::array<GLbyte, 4>{-128, -127, 0, 127}.data());
  CHECK(current() == std::array<double, 4>{-1, -1, 0, 1});
  glVertexAttribP3ui(2, GL_INT_2_10_10_10_REV, GL_FALSE, 0x3ffU | 5U << 10 | 0x200U << 20);
  CHECK(current() == std::array<double, 4>{-1, 5, -512, 1});
}

TEST_CASE_FIXTURE(FlatColorContext, "a buffer can be mapped for reading and writing, and read back") {
  makeBuffer(GL_ARRAY_BUFFER, std::vector{1, 2, 3});
  auto* const mapped = static_cast<int*>(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_WRITE));
  mapped[2] += mapped[1];
  glUnmapBuffer(GL_ARRAY_BUFFER);
  int last = 0;
  glGetBufferSubData(GL_ARRAY_BUFFER, 8, 4, &last);
  CHECK(last == 5);
  glGetBufferSubData(GL_ARRAY_BUFFER, 9, 4, &last);
  CHECK(glGetError() == GL_INVALID_VALUE);
}

TEST_CASE_FIXTURE(FlatColorContext, "a point has the program's size only when that is switched on") {
  const auto drawPoint = [] { glDrawArrays(GL_POINTS, 0, 1); };
  glPointSize(4);
  CHECK(countDuring(GL_SAMPLES_PASSED, 1, drawPoint) == 16);
  glEnable(GL_PROGRAM_POINT_SIZE);
  CHECK(countDuring(GL_SAMPLES_PASSED, 1, drawPoint) == 1);
}

TEST_CASE_FIXTURE(FlatColorContext, "the provoking vertex gives a flat colour") {
  feedBottomRow();
  const GLubyte colors[] = {255, 0, 0, 0, 0, 0, 0, 255, 0}, ends[] = {0, 2};
  glVertexAttribPointer(1, 3, GL_UNSIGNED_BYTE, GL_TRUE, 0, colors);
  glEnableVertexAttribArray(1);
  for (const GLenum convention : {GL_FIRST_VERTEX_CONVENTION, GL_LAST_VERTEX_CONVENTION}) {
    glProvokingVertex(convention);
    glDrawElements(GL_LINES, 2, GL_UNSIGNED_BYTE, ends);
    CHECK(readPixel(1, 0) == (convention == GL_FIRST_VERTEX_CONVENTION ? kPureRed : kPureGreen));
  }
}

TEST_CASE_FIXTURE(FlatColorContext,
                  "clip control chooses the near plane and the top, and depth clamp lifts the plane") {
  const auto samplesAt = [](float depth) {
    return countDuring(GL_SAMPLES_PASSED, 1, [&] { fillViewport(kNothing, depth); });
  };
  glEnable(GL_CULL_FACE);
  CHECK(samplesAt(0.25F) == 256);
  glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
  CHECK(samplesAt(0.25F) == 0);
  glEnable(GL_DEPTH_CLAMP);
  CHECK(samplesAt(0.25F) == 256);

  feedBottomRow();
  glVertexAttrib3d(1, 1, 0, 0);
  glDrawArrays(GL_POINTS, 3, 1);
  CHECK(readPixel(3, 15) == kPureRed);
}

TEST_CASE_FIXTURE(FlatColorContext, "each draw buffer has its own colour mask and switch for blending") {
  bindNewFramebuffer(GL_RGBA8, 16, 16);
  attachRenderbuffer(GL_COLOR_ATTACHMENT1, GL_RGBA8, 16, 16);
  glDrawBuffers(2, std::array<GLenum, 2>{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1}.data());
  glColorMaski(0, GL_TRUE, GL_FALSE, GL_FALSE, GL_TRUE);
  glColorMaski(1, GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
  glClearColor(1, 1, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);

  useProgram("#version 300 es\nin vec4 position; void main() { gl_Position = position; }",
             "#version 300 es\nout lowp vec4 colors[2]; void main() { colors[0] = colors[1] = vec4(0.2); }");
  glBlendFunc(GL_ONE, GL_ONE);
  glEnablei(GL_BLEND, 1);
  drawFullViewport();
  CHECK(readPixel(0, 0) == Rgba{51, 0, 0, 51});
  glReadBuffer(GL_COLOR_ATTACHMENT1);
  CHECK(readPixel(0, 0) == kPureGreen);
}

TEST_CASE_FIXTURE(FlatColorContext, "the sample mask applies only while multisampling is on") {
  bindNewFramebuffer(GL_RGBA8, 16, 16, 4);
  glEnable(GL_SAMPLE_MASK);
  glSampleMaski(0, 0b0101);
  CHECK(countDuring(GL_SAMPLES_PASSED, 1, [] { fillViewport(kPureRed); }) == 2 * 256);
  glDisable(GL_MULTISAMPLE);
  CHECK(countDuring(GL_SAMPLES_PASSED, 1, [] { fillViewport(kPureRed); }) == 4 * 256);
}

TEST_CASE_FIXTURE(FlatColorContext, "without multisampling, four samples give the picture of one") {
  std::mt19937 random(5);
  std::vector<float> values(48 * 4);
  for (float& value : values) value = float(random() % 1024) / 512 - 1;
  for (const GLuint location : {0, 1}) {
    glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, 4 * sizeof(float), values.data() + location);
    glEnableVertexAttribArray(location);
  }
  useProgram(R"(#version 330
    in vec4 position; layout(location = 1) in vec3 given; centroid out vec3 color;
    void main() { gl_Position = position; color = abs(given); })",
             "#version 330\ncentroid in vec3 color; out vec4 result; void main() { result = color.rgbr; }");
  glEnable(GL_DEPTH_TEST);
  glLineWidth(2);
  glPointSize(2.5F);
  const auto picture = [](GLenum mode, int samples, int firstWithout) {
    bindNewFramebuffer(GL_RGBA8, 80, 80, samples);
    attachRenderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 80, 80, samples);
    glViewport(0, 0, 80, 80);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_MULTISAMPLE);
    glDrawArrays(mode, 0, firstWithout);
    glDisable(GL_MULTISAMPLE);
    glDrawArrays(mode, firstWithout, 48 - firstWithout);
    const GLint drawn = getInteger(GL_DRAW_FRAMEBUFFER_BINDING);
    const GLuint resolved = bindNewFramebuffer(GL_RGBA8, 80, 80);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn);
    glBlitFramebuffer(0, 0, 80, 80, 0, 0, 80, 80, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    return readPixels(80, 80);
  };
  for (const GLenum mode : {GL_POINTS, GL_LINES, GL_TRIANGLES}) {
    CAPTURE(mode);
    CHECK((picture(mode, 4, 0) == picture(mode, 0, 0)));
    CHECK((picture(mode, 4, 24) != picture(mode, 0, 0)));
    CHECK((picture(mode, 4, 24) != picture(mode, 4, 48)));
  }
}

TEST_CASE_FIXTURE(FlatColorContext, "alpha becomes one only while multisampling is on") {
  const GLuint resolved = bindNewFramebuffer(GL_RGBA8, 16, 16),
               drawn = bindNewFramebuffer(GL_RGBA8, 16, 16, 4);
  glEnable(GL_SAMPLE_ALPHA_TO_ONE);
  for (const int alpha : {255, 51}) {
    glBindFramebuffer(GL_FRAMEBUFFER, drawn);
    fillViewport({255, 0, 0, 51});
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
    glBlitFramebuffer(0, 0, 16, 16, 0, 0, 16, 16, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved);
    CHECK(readPixel(8, 8) == Rgba{255, 0, 0, alpha});
    glDisable(GL_MULTISAMPLE);
  }
}

TEST_CASE_FIXTURE(FlatColorContext, "draws and clears encode sRGB only when that is switched on") {
  constexpr Rgba kLinear{204, 204, 204, 204}, kEncoded{231, 231, 231, 204};  // 1.055 x 0.8^(1 / 2.4) - 0.055
  bindNewFramebuffer(GL_SRGB8_ALPHA8, 16, 16);
  for (const Rgba& expected : {kLinear, kEncoded}) {
    fillViewport(kLinear);
    clearRectangle(0, 0, 1, 1, kLinear);
    CHECK(readPixel(0, 0) == expected);
    CHECK(readPixel(9, 9) == expected);
    glEnable(GL_FRAMEBUFFER_SRGB);
  }
}

TEST_CASE_FIXTURE(FlatColorContext, "conditional rendering skips draws and clears if no sample passed") {
  countDuring(GL_ANY_SAMPLES_PASSED, 1, [] {});
  for (const GLenum mode : {GL_QUERY_WAIT, GL_QUERY_WAIT_INVERTED}) {
    glBeginConditionalRender(1, mode);
    fillViewport(kPureRed);
    clearRectangle(0, 0, 1, 1, kPureGreen);
    glEndConditionalRender();
    CHECK(readPixel(0, 0) == (mode == GL_QUERY_WAIT ? kNothing : kPureGreen));
    CHECK(readPixel(1, 1) == (mode == GL_QUERY_WAIT ? kNothing : kPureRed));
  }
  glEndConditionalRender();
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_FIXTURE(FlatColorContext, "the time that a draw takes lies between the stamps around it") {
  GLint64 before = 0, after = 0;
  glGetInteger64v(GL_TIMESTAMP, &before);
  const GLuint64 elapsed = countDuring(GL_TIME_ELAPSED, 1, [] { fillViewport(kPureRed); });
  glQueryCounter(2, GL_TIMESTAMP);
  glGetQueryObjecti64v(2, GL_QUERY_RESULT, &after);
  CHECK(elapsed > 0);
  CHECK(GLint64(elapsed) <= after - before);
}

}  // namespace rastrum::test
