// Draws and clears are recorded, merged and dropped. None of that may show.
#include <random>
#include <thread>

#include "tests/gl/support/drawing.h"
#include "tests/gl/support/test_images.h"

namespace rastrum::test {
namespace {

constexpr int kCanvasWidth = 70, kCanvasHeight = 6;

// One draw or clear, with all the state that bears on it.
struct Command {
  explicit Command(std::mt19937& random) {
    const auto below = [&](int limit) { return int(random() % limit); };
    if (below(2) == 0)
      for (const GLbitfield bit : {GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT, GL_STENCIL_BUFFER_BIT})
        cleared |= below(3) > 0 ? bit : 0;
    for (int& channel : color) channel = below(256);
    for (bool& writes : colorMask) writes = below(12) > 0;
    depth = float(below(5)) / 4;
    stencil = below(3);
    stencilMask = below(3) > 0 ? 255 : below(3);
    depthMask = below(4) > 0;
    testsDepth = below(2) == 0;
    testsStencil = below(2) == 0;
    if (below(2) == 0) scissor = {below(kCanvasWidth), below(kCanvasHeight)};
  }

  void issue() const {
    const auto enable = [](GLenum name, bool isOn) { (isOn ? glEnable : glDisable)(name); };
    enable(GL_SCISSOR_TEST, scissor[0] > 0 || scissor[1] > 0);
    enable(GL_DEPTH_TEST, testsDepth);
    enable(GL_STENCIL_TEST, testsStencil);
    glScissor(scissor[0], scissor[1], kCanvasWidth, kCanvasHeight);
    glColorMask(colorMask[0], colorMask[1], colorMask[2], colorMask[3]);
    glDepthMask(depthMask);
    glStencilMask(stencilMask);
    glStencilFunc(GL_GEQUAL, stencil, 255);
    glStencilOp(GL_KEEP, GL_ZERO, GL_INCR);
    if (cleared == 0) return fillViewport(color, depth);
    glClearColor(float(color[0]) / 255, float(color[1]) / 255, float(color[2]) / 255, float(color[3]) / 255);
    glClearDepthf(depth);
    glClearStencil(stencil);
    glClear(cleared);
  }

  GLbitfield cleared = 0;  // 0 for a draw.
  Rgba color;
  float depth;
  int stencil, stencilMask;
  std::array<bool, 4> colorMask;
  bool depthMask, testsDepth, testsStencil;
  std::array<int, 2> scissor{};  // Its corner.
};

// Sections 4.1 and 4.2, one pixel and one command at a time.
struct Canvas {
  void apply(const Command& command) {
    for (int y = command.scissor[1]; y < kCanvasHeight; ++y)
      for (int x = command.scissor[0]; x < kCanvasWidth; ++x) apply(command, y * kCanvasWidth + x);
  }

  void apply(const Command& command, int pixel) {
    GLbitfield written = command.cleared;
    int stencil = command.stencil;
    if (written == 0) {
      if (command.testsStencil && command.stencil < stencils[pixel]) return;
      const bool passes = !command.testsDepth || command.depth < depths[pixel];
      stencil = passes ? stencils[pixel] + 1 : 0;
      if (command.testsStencil) written |= GL_STENCIL_BUFFER_BIT;
      if (passes) written |= GL_COLOR_BUFFER_BIT | (command.testsDepth ? GL_DEPTH_BUFFER_BIT : 0);
    }
    for (int i = 0; i < 4; ++i)
      if ((written & GL_COLOR_BUFFER_BIT) != 0 && command.colorMask[i]) colors[pixel][i] = command.color[i];
    if ((written & GL_DEPTH_BUFFER_BIT) != 0 && command.depthMask) depths[pixel] = command.depth;
    if ((written & GL_STENCIL_BUFFER_BIT) != 0)
      stencils[pixel] = (stencil & command.stencilMask) | (stencils[pixel] & ~command.stencilMask);
  }

  static constexpr int kPixels = kCanvasWidth * kCanvasHeight;
  std::vector<Rgba> colors = std::vector<Rgba>(kPixels);
  std::array<float, kPixels> depths{};
  std::array<int, kPixels> stencils{};
};

void makeCanvasFramebuffer(GLuint name) {
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  GLuint renderbuffer = 0;
  for (const auto& [point, format] :
       {std::pair{GL_COLOR_ATTACHMENT0, GL_RGBA8}, {GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8}}) {
    glBindRenderbuffer(GL_RENDERBUFFER, ++renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, kCanvasWidth, kCanvasHeight);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, renderbuffer);
  }
}

}  // namespace

TEST_CASE("random draws and clears give what they would one at a time") {
  for (const int samples : {0, 4}) {
    const TestContext context(kCanvasWidth, kCanvasHeight, samples);
    useFlatColor();
    makeCanvasFramebuffer(1);
    std::mt19937 random(samples);
    std::array<Canvas, 2> canvases;
    GLuint bound = 1;
    for (int step = 0; step < 10000; ++step) {
      if (random() % 10 == 0) glBindFramebuffer(GL_FRAMEBUFFER, bound = random() % 2);
      const Command command(random);
      command.issue();
      canvases[bound].apply(command);
      if (random() % 6 == 0)
        REQUIRE_MESSAGE(readPixels(kCanvasWidth, kCanvasHeight) == canvases[bound].colors, "step ", step);
    }
  }
}

TEST_CASE("depth and samples are there for the first frame that does not clear them") {
  for (const int samples : {0, 4}) {
    const TestContext context(16, 16, samples);
    useFlatColor();
    glEnable(GL_DEPTH_TEST);
    for (int frame = 1; frame <= 4; ++frame) {
      glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
      fillViewport({frame, 0, 0, 0}, float(frame) / 8);
      CHECK(readPixel(0, 0) == Rgba{frame, 0, 0, 0});
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    fillViewport({0, 10, 0, 0}, 0.55F);
    fillViewport({0, 0, 20, 0}, 0.45F);
    CHECK(readPixel(0, 0) == Rgba{4, 0, 20, 0});
  }
}

TEST_CASE("depth that is invalidated after the draws has still done its work") {
  const TestContext context;
  useFlatColor();
  glEnable(GL_DEPTH_TEST);
  glClear(GL_DEPTH_BUFFER_BIT);
  fillViewport({1, 1, 1, 1}, 0.25F);
  fillViewport({2, 2, 2, 2}, 0.75F);
  const GLenum depth = GL_DEPTH;
  glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, &depth);
  CHECK(readPixel(0, 0) == Rgba{1, 1, 1, 1});
}

TEST_CASE("each draw into a texture that it samples reads what the one before it left") {
  const TestContext context;
  useProgram("attribute vec4 position; void main() { gl_Position = position; }",
             "uniform sampler2D image; void main() { gl_FragColor = texture2D(image, vec2(0.5)) + 0.2; }");
  glBindTexture(GL_TEXTURE_2D, 1);
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 16, 16);
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 1, 0);
  for (int i = 0; i < 3; ++i) drawFullViewport();
  CHECK(readPixels(16, 16) == std::vector(256, Rgba{153, 153, 153, 153}));
}

TEST_CASE("a pass in the background keeps what it reads, and is waited for by what reads its result") {
  constexpr int kSide = 256;
  const TestContext context(kSide, kSide);
  const GLuint source = bindNewTexture(), drawn = bindNewTexture();
  giveLevel(0, kSide, kSide, plainTexels(kSide * kSide, {}));
  const GLuint framebuffer = bindNewFramebuffer();
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, drawn, 0);
  useExpression("texelFetch(image, ivec2(0), 0)");
  for (int step = 0; step < 40; ++step) {
    const Rgba color{step, 2 * step, 255 - step, 255};
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindTexture(GL_TEXTURE_2D, source);
    giveLevel(0, 1, 1, plainTexels(1, color));
    for (int layer = 0; layer < 4; ++layer) drawFullViewport();
    glFlush();
    // The pass may not have begun, or be under way, or be over.
    std::this_thread::sleep_for(std::chrono::microseconds(20 * step));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, plainTexels(1, {}).data());
    if (step % 2 == 0) {
      glBindFramebuffer(GL_FRAMEBUFFER, 0);
      glBindTexture(GL_TEXTURE_2D, drawn);
      drawFullViewport();
    }
    CHECK(readPixel(kSide - 1, kSide - 1) == color);
  }
}

TEST_CASE("a draw goes to what is attached now, whatever the last one went to") {
  const TestContext context;
  useFlatColor();
  fillViewport({255, 0, 0, 255});
  bindNewFramebuffer(GL_RGBA8, 4, 4);
  fillViewport({0, 255, 0, 255});
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 8, 8);
  fillViewport({0, 0, 255, 255});
  CHECK(readPixel(7, 7) == Rgba{0, 0, 255, 255});
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  CHECK(readPixel(0, 0) == Rgba{255, 0, 0, 255});
}

}  // namespace rastrum::test
