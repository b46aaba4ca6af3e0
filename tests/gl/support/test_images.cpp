#include "tests/gl/support/test_images.h"

#include <cmath>

namespace rastrum::test {

Texels patternedTexels(int count) {
  Texels texels(count);
  for (int i = 0; i < count; ++i)
    texels[i] = {GLubyte(i * 37 + 5), GLubyte(i * 101), GLubyte(i / 3), GLubyte(~i)};
  return texels;
}

Texels plainTexels(int count, const Rgba& color) {
  return Texels(count, {GLubyte(color[0]), GLubyte(color[1]), GLubyte(color[2]), GLubyte(color[3])});
}

Rgba colorOf(const std::array<GLubyte, 4>& texel) { return {texel[0], texel[1], texel[2], texel[3]}; }

GLuint bindNewTexture(GLenum target) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(target, texture);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return texture;
}

void giveLevel(int level, int width, int height, const Texels& texels) {
  glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
}

GLuint bindNewFramebuffer() {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  return framebuffer;
}

GLuint bindNewFramebuffer(GLenum format, int width, int height, int samples, GLenum attachment) {
  const GLuint framebuffer = bindNewFramebuffer();
  attachRenderbuffer(attachment, format, width, height, samples);
  return framebuffer;
}

void attachRenderbuffer(GLenum attachment, GLenum format, int width, int height, int samples) {
  GLuint renderbuffer = 0;
  glGenRenderbuffers(1, &renderbuffer);
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

void clearRectangle(int x, int y, int width, int height, const Rgba& color) {
  glEnable(GL_SCISSOR_TEST);
  glScissor(x, y, width, height);
  glClearColor(float(color[0]) / 255, float(color[1]) / 255, float(color[2]) / 255, float(color[3]) / 255);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
}

void useExpression(const std::string& expression, const std::string& sampler) {
  const std::string fragment = "#version 300 es\nprecision highp float; uniform highp " + sampler +
                               " image; out vec4 color;\n"
                               "void main() { ivec2 pixel = ivec2(gl_FragCoord.xy); color = vec4(" +
                               expression + "); }";
  useProgram("#version 300 es\nin vec4 position; void main() { gl_Position = position; }", fragment.c_str());
}

std::vector<std::array<float, 4>> shadeFloats(int width, int height) {
  const GLuint framebuffer = bindNewFramebuffer(GL_RGBA32F, width, height);
  glViewport(0, 0, width, height);
  drawFullViewport();
  std::vector<std::array<float, 4>> pixels(size_t(width) * height);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, pixels.data());
  glDeleteFramebuffers(1, &framebuffer);
  return pixels;
}

Rgba shadeBytes() {
  const std::array<float, 4> color = shadeFloats(1, 1)[0];
  Rgba bytes{};
  for (int channel = 0; channel < 4; ++channel) bytes[channel] = int(std::lround(color[channel] * 255));
  return bytes;
}

}  // namespace rastrum::test
