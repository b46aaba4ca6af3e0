// Textures and framebuffers for the tests, and a way to see what a shader reads from them.
#pragma once

#include <string>

#include "tests/gl/support/test_context.h"

namespace rastrum::test {

using Texels = std::vector<std::array<GLubyte, 4>>;

// Any two of the first 256 differ in red.
Texels patternedTexels(int count);
Texels plainTexels(int count, const Rgba& color);
Rgba colorOf(const std::array<GLubyte, 4>& texel);

// Bound to its target, with nearest filters and no images.
GLuint bindNewTexture(GLenum target = GL_TEXTURE_2D);
// One level of the bound 2D texture, as RGBA8.
void giveLevel(int level, int width, int height, const Texels& texels);

// Bound for both drawing and reading. With a format, it has one renderbuffer.
GLuint bindNewFramebuffer();
GLuint bindNewFramebuffer(GLenum format, int width, int height, int samples = 0,
                          GLenum attachment = GL_COLOR_ATTACHMENT0);
void attachRenderbuffer(GLenum attachment, GLenum format, int width, int height, int samples = 0);

// To a colour given in bytes, in one rectangle of the draw framebuffer.
void clearRectangle(int x, int y, int width, int height, const Rgba& color);

// A program whose colour is `expression`. That can use `image`, a sampler of that type, and the ivec2
// `pixel`.
void useExpression(const std::string& expression, const std::string& sampler = "sampler2D");

// What the program in use gives each pixel, unclamped. It binds the default framebuffer afterwards.
std::vector<std::array<float, 4>> shadeFloats(int width, int height);
// The same for one pixel, times 255.
Rgba shadeBytes();

}  // namespace rastrum::test
