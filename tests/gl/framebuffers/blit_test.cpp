// glBlitFramebuffer, against section 4.3.3's rule for each pixel.
#include <algorithm>
#include <climits>
#include <cmath>
#include <optional>
#include <random>

#include "tests/gl/support/test_images.h"

namespace rastrum::test {
namespace {

constexpr int kBlitSide = 21;

// Along one axis.
struct BlitSpan {
  // Where in the source a pixel's centre lies. None if the pixel is not written.
  std::optional<double> sourceOf(int pixel) const {
    if (pixel < std::min(to0, to1) || pixel >= std::max(to0, to1) || from0 == from1) return std::nullopt;
    const double source = from0 + (pixel + 0.5 - to0) * (from1 - from0) / (to1 - to0);
    return source >= 0 && source < kBlitSide ? std::optional(source) : std::nullopt;
  }

  int from0, from1, to0, to1;
};

double filteredChannel(const Texels& texels, double x, double y, int channel, GLenum filter) {
  const auto at = [&](double column, double row) {
    const auto inside = [](double place) { return std::clamp(int(std::floor(place)), 0, kBlitSide - 1); };
    return double(texels[inside(row) * kBlitSide + inside(column)][channel]);
  };
  if (filter == GL_NEAREST) return at(x, y);
  const auto inRow = [&](double row) {
    return std::lerp(at(x - 0.5, row), at(x + 0.5, row), x - 0.5 - std::floor(x - 0.5));
  };
  return std::lerp(inRow(y - 0.5), inRow(y + 0.5), y - 0.5 - std::floor(y - 0.5));
}

void blitSquare(GLuint from, GLuint to, int side, GLbitfield buffers = GL_COLOR_BUFFER_BIT) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, side, side, 0, 0, side, side, buffers, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, to);
}

}  // namespace

TEST_CASE("a blit stretches, mirrors and clips any rectangle") {
  const TestContext context(kBlitSide, kBlitSide);
  const Texels texels = patternedTexels(kBlitSide * kBlitSide);
  const GLuint texture = bindNewTexture(), source = bindNewFramebuffer();
  giveLevel(0, kBlitSide, kBlitSide, texels);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    CAPTURE(trial);
    // Lengths that are odd, or equal, put no centre on the edge between two texels.
    const auto randomSpan = [&] {
      const auto place = [&] { return int(random() % 30) - 4; };
      const int from = place(), to = place(), length = place() | 1;
      return BlitSpan{from, from + (random() % 2 == 0 ? length : -length), to,
                      to + (trial % 3 == 0 ? length : place() | 1)};
    };
    const BlitSpan across = randomSpan(), up = randomSpan();
    const GLenum filter = trial % 2 == 0 ? GL_NEAREST : GL_LINEAR;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    glBlitFramebuffer(across.from0, up.from0, across.from1, up.from1, across.to0, up.to0, across.to1, up.to1,
                      GL_COLOR_BUFFER_BIT, filter);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);

    double worst = 0;
    for (int i = 0; const Rgba& found : readPixels(kBlitSide, kBlitSide)) {
      const std::optional x = across.sourceOf(i % kBlitSide), y = up.sourceOf(i / kBlitSide);
      for (int channel = 0; channel < 4; ++channel)
        worst = std::max(worst, std::abs(found[channel] -
                                         (x && y ? filteredChannel(texels, *x, *y, channel, filter) : 0)));
      ++i;
    }
    // A position is rounded to a 128th of a texel each way.
    CHECK(worst <= (filter == GL_NEAREST ? 0 : 2.5));
  }
}

TEST_CASE("a blit keeps to the scissor, whatever the size of its rectangles") {
  const TestContext context(2, 1);
  bindNewFramebuffer(GL_RGB8, 4, 4);
  clearRectangle(0, 0, 4, 4, {1, 2, 3, 4});
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glEnable(GL_SCISSOR_TEST);
  glScissor(1, 0, INT_MAX, INT_MAX);
  glBlitFramebuffer(INT_MIN, INT_MIN, INT_MAX, INT_MAX, INT_MIN, INT_MIN, INT_MAX, INT_MAX,
                    GL_COLOR_BUFFER_BIT, GL_LINEAR);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  CHECK(readPixels(2, 1) == std::vector<Rgba>{{0, 0, 0, 0}, {1, 2, 3, 255}});
}

TEST_CASE("a blit decodes and encodes sRGB") {
  const TestContext context(1, 1);
  clearRectangle(0, 0, 1, 1, {55, 0, 255, 55});
  const GLuint srgb = bindNewFramebuffer(GL_SRGB8_ALPHA8, 1, 1);
  blitSquare(0, srgb, 1);
  CHECK(readPixel(0, 0) == Rgba{128, 0, 255, 55});
  blitSquare(srgb, bindNewFramebuffer(GL_RGBA8, 1, 1), 1);
  CHECK(readPixel(0, 0) == Rgba{55, 0, 255, 55});
}

TEST_CASE("a resolve gives the mean of the samples, whether or not they have been drawn yet") {
  const TestContext context;
  useExpression("0.8");
  const GLuint multisampled = bindNewFramebuffer(GL_RGBA8, 2, 2, 4);
  glEnable(GL_SAMPLE_COVERAGE);
  glSampleCoverage(0.25F, GL_FALSE);
  drawFullViewport();
  for (const int side : {2, 2, 1}) {
    blitSquare(multisampled, bindNewFramebuffer(GL_RGBA8, 2, 2), side);
    CHECK(readPixel(0, 0) == Rgba{51, 51, 51, 51});
    CHECK(readPixel(1, 1)[0] == (side == 2 ? 51 : 0));
  }
  blitSquare(multisampled, bindNewFramebuffer(GL_RGB565, 2, 2), 2);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE("a blit carries depth and stencil, each only if it is asked to") {
  const TestContext context(1, 1);
  useExpression("1");
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 5, 0xff);
  for (const int samples : {0, 4}) {
    const GLuint source = bindNewFramebuffer(GL_DEPTH24_STENCIL8, 1, 1, samples, GL_DEPTH_STENCIL_ATTACHMENT);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0.75F, 5);
    for (const GLbitfield buffers :
         {GL_DEPTH_BUFFER_BIT, GL_STENCIL_BUFFER_BIT, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT}) {
      glBindFramebuffer(GL_FRAMEBUFFER, 0);
      glClear(GL_COLOR_BUFFER_BIT);
      glClearBufferfi(GL_DEPTH_STENCIL, 0, 0.25F, 0);
      blitSquare(source, 0, 1, buffers);
      drawFullViewport();
      CHECK(readPixel(0, 0)[0] == (buffers == (GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT) ? 255 : 0));
    }
  }
}

TEST_CASE("a draw that is still recorded does not see a later blit into its texture") {
  const TestContext context(1, 1);
  useExpression("texture(image, vec2(0.5))");
  const GLuint source = bindNewFramebuffer(GL_RGBA8, 1, 1), texture = bindNewTexture(),
               target = bindNewFramebuffer();
  giveLevel(0, 1, 1, plainTexels(1, {1, 2, 3, 4}));
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  drawFullViewport();
  blitSquare(source, target, 1);
  CHECK(readPixel(0, 0) == Rgba{0, 0, 0, 0});
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  CHECK(readPixel(0, 0) == Rgba{1, 2, 3, 4});
}

}  // namespace rastrum::test
