// Texture objects: their levels, their completeness, and changes while draws still need them.
#include "tests/gl/support/test_images.h"

namespace rastrum::test {
namespace {

constexpr Rgba kIncomplete{0, 0, 0, 255};

Rgba levelColor(int level) { return {10 + level, 20, 30, 40}; }
void givePlainLevel(int level, int side) {
  giveLevel(level, side, side, plainTexels(side * side, levelColor(level)));
}
void setParameter(GLenum name, GLint value) { glTexParameteri(GL_TEXTURE_2D, name, value); }

}  // namespace

TEST_CASE("levels may come in any order, and a texture is black until those in its range agree") {
  const TestContext context;
  useExpression("textureLod(image, vec2(0.5), 1.0)");
  bindNewTexture();
  setParameter(GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
  givePlainLevel(3, 1);
  givePlainLevel(1, 4);
  givePlainLevel(2, 3);
  givePlainLevel(0, 8);
  CHECK(shadeBytes() == kIncomplete);
  setParameter(GL_TEXTURE_MAX_LEVEL, 1);
  CHECK(shadeBytes() == levelColor(1));
  setParameter(GL_TEXTURE_MAX_LEVEL, 1000);
  givePlainLevel(2, 2);
  setParameter(GL_TEXTURE_BASE_LEVEL, 2);
  CHECK(shadeBytes() == levelColor(3));
  setParameter(GL_TEXTURE_BASE_LEVEL, 0);
  CHECK(shadeBytes() == levelColor(1));
  setParameter(GL_TEXTURE_BASE_LEVEL, 100);
  CHECK(shadeBytes() == kIncomplete);
}

TEST_CASE("an immutable texture holds its base level within its own, and cannot be specified again") {
  const TestContext context;
  useExpression("texture(image, vec2(0.5))");
  bindNewTexture();
  glTexStorage2D(GL_TEXTURE_2D, 2, GL_RGBA8, 4, 2);
  CHECK(shadeBytes() == Rgba{0, 0, 0, 0});
  glTexSubImage2D(GL_TEXTURE_2D, 1, 0, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                  plainTexels(2, levelColor(1)).data());
  setParameter(GL_TEXTURE_BASE_LEVEL, 100);
  givePlainLevel(1, 1);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  CHECK(shadeBytes() == levelColor(1));
}

TEST_CASE("a cube needs six faces of one size") {
  const TestContext context;
  useExpression("texture(image, vec3(0, -1, 0))", "samplerCube");
  bindNewTexture(GL_TEXTURE_CUBE_MAP);
  for (int face = 0; face < 6; ++face) {
    CHECK(shadeBytes() == kIncomplete);
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 plainTexels(4, levelColor(face)).data());
  }
  CHECK(shadeBytes() == levelColor(3));
}

TEST_CASE("a sampler object overrides the texture's filters, and the swizzle applies after the base format") {
  const TestContext context;
  useExpression("texture(image, vec2(0.5))");
  bindNewTexture();
  const GLubyte luminances[] = {0, 200};
  glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 2, 1, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE, luminances);
  setParameter(GL_TEXTURE_SWIZZLE_R, GL_ALPHA);
  setParameter(GL_TEXTURE_SWIZZLE_G, GL_ZERO);
  setParameter(GL_TEXTURE_SWIZZLE_A, GL_BLUE);
  GLuint sampler = 0;
  glGenSamplers(1, &sampler);
  glBindSampler(0, sampler);
  CHECK(shadeBytes() == kIncomplete);
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  CHECK(shadeBytes() == Rgba{255, 0, 100, 100});
  glDeleteSamplers(1, &sampler);
  CHECK(shadeBytes() == Rgba{255, 0, 200, 200});
}

TEST_CASE("floats that are filtered in batches have the bits of those filtered alone, with any filter") {
  constexpr int kSide = 32;
  const TestContext context;
  std::vector<float> values(size_t{4} * kSide * kSide);
  for (size_t index = 0; index < values.size(); ++index) values[index] = float(index * index % 251);
  // From magnified to minified, and beyond the edges. A bias takes the plain way.
  const std::string read = "texture(image, gl_FragCoord.xy * gl_FragCoord.x * 0.002 - 0.3";
  for (const GLenum format : {GL_RGBA16F, GL_RG32F, GL_R11F_G11F_B10F}) {
    bindNewTexture();
    glTexImage2D(GL_TEXTURE_2D, 0, GLint(format), kSide, kSide, 0,
                 format == GL_RGBA16F ? GL_RGBA
                 : format == GL_RG32F ? GL_RG
                                      : GL_RGB,
                 GL_FLOAT, values.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    for (const GLint filter : {GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_NEAREST}) {
      setParameter(GL_TEXTURE_MIN_FILTER, filter);
      setParameter(GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST_MIPMAP_NEAREST ? GL_NEAREST : GL_LINEAR);
      useExpression(read + ")");
      const auto inBatches = shadeFloats(70, 20);
      useExpression(read + ", 0.0)");
      CHECK((inBatches == shadeFloats(70, 20) && inBatches.front() != inBatches.back()));
    }
  }
}

TEST_CASE("a comparison clamps its reference only for depths in fixed point") {
  const TestContext context;
  useExpression("texture(image, vec3(0.5, 0.5, 1.5))", "sampler2DShadow");
  bindNewTexture();
  setParameter(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  const GLushort fixedOne = 0xffff;
  const float floatOne = 1;
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, 1, 1, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT,
               &fixedOne);
  CHECK(shadeBytes()[0] == 255);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT, &floatOne);
  CHECK(shadeBytes()[0] == 0);
}

TEST_CASE("GLSL ES 1.00 reads a 3D texture through OES_texture_3D") {
  const TestContext context;
  RASTRUM_FIND(PFNGLTEXIMAGE3DOESPROC, glTexImage3DOES);
  useProgram("attribute vec4 position; void main() { gl_Position = position; }",
             "#extension GL_OES_texture_3D : require\n"
             "uniform lowp sampler3D image; void main() { gl_FragColor = texture3D(image, vec3(0.75)); }");
  bindNewTexture(GL_TEXTURE_3D_OES);
  const Texels texels = patternedTexels(2);
  glTexImage3DOES(GL_TEXTURE_3D_OES, 0, GL_RGBA, 1, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  CHECK(shadeBytes() == colorOf(texels[1]));
}

TEST_CASE("with anisotropy, a long and thin footprint reads the level that suits its width") {
  const TestContext context;
  useExpression("textureGrad(image, vec2(0.5), vec2(1, 0), vec2(0, 0.25))");
  bindNewTexture();
  for (int level = 0; level < 3; ++level) givePlainLevel(level, 4 >> level);
  setParameter(GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  CHECK(shadeBytes() == levelColor(2));
  setParameter(GL_TEXTURE_MAX_ANISOTROPY_EXT, 4);
  CHECK(shadeBytes() == levelColor(0));
}

TEST_CASE("a generated level is the mean of 2x2 texels, even of those that are yet to be drawn") {
  const TestContext context;
  const GLuint texture = bindNewTexture();
  giveLevel(0, 2, 2, plainTexels(4, {40, 0, 0, 255}));
  bindNewFramebuffer();
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  clearRectangle(1, 1, 1, 1, {120, 200, 0, 255});
  glGenerateMipmap(GL_TEXTURE_2D);
  CHECK(readPixel(1, 1) == Rgba{120, 200, 0, 255});
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 1);
  CHECK(readPixel(0, 0) == Rgba{60, 50, 0, 255});
}

TEST_CASE("each draw sees the texels of its own time, however large the texture and however it changes") {
  constexpr int kDraws = 8;
  const TestContext context(kDraws, 1);
  useExpression("texelFetch(image, ivec2(0), 0).r, texelFetch(image, ivec2(1), 0).g, 0, 1");
  for (const int side : {2, 1024}) {
    const GLuint texture = bindNewTexture();
    giveLevel(0, side, side, plainTexels(side * side, {0, 77, 0, 0}));
    for (int draw = 0; draw < kDraws; ++draw) {
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                      plainTexels(1, levelColor(draw)).data());
      glViewport(draw, 0, 1, 1);
      drawFullViewport();
    }
    givePlainLevel(0, side);
    glDeleteTextures(1, &texture);
    for (int draw = 0; draw < kDraws; ++draw)
      CHECK(readPixel(draw, 0) == Rgba{levelColor(draw)[0], 77, 0, 255});
  }
}

TEST_CASE("a draw into one level reaches the texture when that same draw gathers the levels that it reads") {
  const TestContext context;
  useExpression("textureLod(image, vec2(0.5), 1.0)");
  const GLuint texture = bindNewTexture();
  for (int level = 2; level >= 0; --level) givePlainLevel(level, 4 >> level);
  setParameter(GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
  setParameter(GL_TEXTURE_MAX_LEVEL, 1);
  bindNewFramebuffer();
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 2);
  drawFullViewport();
  CHECK(readPixel(0, 0) == levelColor(1));
}

}  // namespace rastrum::test
