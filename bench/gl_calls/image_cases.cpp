// Pixels on their way in and out. Each change to a texture is followed by a draw that samples it, so that
// what a driver puts off counts too.
#include <fmt/format.h>

#include <memory>

#include "bench/gl_calls/context.h"

namespace rastrum::gl_calls {
namespace {

constexpr int kSmall = 64, kLarge = 1024;
constexpr GLenum kBgra = 0x80e1;

struct PixelFormat {
  const char* name;
  GLenum internal, order, type;
};

constexpr PixelFormat kRgba8{"rgba8", GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    kR8{"r8", GL_R8, GL_RED, GL_UNSIGNED_BYTE}, kSrgb{"srgb", GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    kHalves{"rgba16f", GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT}, kFloats{"rgba32f", GL_RGBA32F, GL_RGBA, GL_FLOAT},
    kPackedFloats{"r11g11b10f", GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV};

constexpr PixelFormat kTextureFormats[] = {
    kRgba8,
    {"rgb8", GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE},
    {"bgra8", kBgra, kBgra, GL_UNSIGNED_BYTE},
    kR8,
    {"rg8", GL_RG8, GL_RG, GL_UNSIGNED_BYTE},
    {"luminance", GL_LUMINANCE, GL_LUMINANCE, GL_UNSIGNED_BYTE},
    {"565", GL_RGB, GL_RGB, GL_UNSIGNED_SHORT_5_6_5},
    {"4444", GL_RGBA, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4},
    kSrgb,
    kHalves,
    {"rg16f", GL_RG16F, GL_RG, GL_HALF_FLOAT},
    kPackedFloats,
    {"rgb32f", GL_RGB32F, GL_RGB, GL_FLOAT},
    kFloats,
    {"depth", GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT}};

// Small jobs are repeated, so that they are timed as a program would meet them.
int timesFor(int side) { return side == kSmall ? 50 : 1; }

void specify(const PixelFormat& format, int side) {
  glTexImage2D(GL_TEXTURE_2D, 0, GLint(format.internal), side, side, 0, format.order, format.type, noise());
}

void prepareToSample(const PixelFormat& format, int side, int viewportSide = 16) {
  makeFramebuffer(viewportSide, viewportSide);
  useProgram("color = texture(image, uv * tint.xy);");
  makeTexture();
  specify(format, side);
}

void addUploads(std::vector<Case>& cases, const PixelFormat& format, int side) {
  cases.push_back({fmt::format("upload/{}/{}", format.name, side), [=] {
                     prepareToSample(format, side);
                     return repeated(timesFor(side), [=](int) { specify(format, side), drawTriangle(); });
                   }});
  cases.push_back({fmt::format("update/{}/{}", format.name, side), [=] {
                     prepareToSample(format, kLarge);
                     return repeated(timesFor(side), [=](int index) {
                       glTexSubImage2D(GL_TEXTURE_2D, 0, 19 * index, 17 * index, side, side, format.order,
                                       format.type, noise());
                       drawTriangle();
                     });
                   }});
}

Work createFillDelete(int side) {
  prepareToSample(kRgba8, 1);
  return repeated(4 * timesFor(side), [=](int) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    specify(kRgba8, side);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    drawTriangle();
    glDeleteTextures(1, &name);
  });
}

Work generateMipmaps(const PixelFormat& format, int side) {
  prepareToSample(format, side);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  return repeated(timesFor(side), [](int) { glGenerateMipmap(GL_TEXTURE_2D), drawTriangle(); });
}

// One pixel is drawn before each reading.
Work readPixels(const PixelFormat& format, int side, bool usesBuffer = false) {
  const size_t bytes = size_t{16} * side * side;
  makeFramebuffer(side, side, format.internal, GL_DEPTH_COMPONENT24);
  glViewport(0, 0, 1, 1);
  useProgram("color = tint;");
  if (usesBuffer) makeBuffer(GL_PIXEL_PACK_BUFFER, bytes);
  return repeated(timesFor(side), [=, pixels = std::make_shared<std::vector<char>>(bytes)](int) {
    drawTriangle();
    glReadPixels(0, 0, side, side, format.order, format.type, usesBuffer ? nullptr : pixels->data());
    if (!usesBuffer) return;
    glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, GLsizeiptr(bytes), GL_MAP_READ_BIT);
    glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
  });
}

void addReadings(std::vector<Case>& cases, int side) {
  for (const PixelFormat& format : {kRgba8, PixelFormat{"rgb8", GL_RGBA8, GL_RGB, GL_UNSIGNED_BYTE},
                                    PixelFormat{"bgra8", GL_RGBA8, kBgra, GL_UNSIGNED_BYTE},
                                    PixelFormat{"rgba8-as-float", GL_RGBA8, GL_RGBA, GL_FLOAT},
                                    PixelFormat{"rgba16f-as-float", GL_RGBA16F, GL_RGBA, GL_FLOAT}, kFloats,
                                    PixelFormat{"depth", GL_RGBA8, GL_DEPTH_COMPONENT, GL_FLOAT}})
    cases.push_back({fmt::format("read/{}/{}", format.name, side), [=] { return readPixels(format, side); },
                     Setting::Desktop});
  cases.push_back({fmt::format("read/buffer/{}", side), [=] { return readPixels(kRgba8, side, true); }});
}

struct Blit {
  const char* name;
  GLenum from = GL_RGBA8, to = GL_RGBA8, filter = GL_NEAREST;
  double scale = 1;  // Of the source.
  int samples = 0;
  GLbitfield buffers = GL_COLOR_BUFFER_BIT;
};

constexpr Blit kBlits[] = {{.name = "copy"},
                           {.name = "depth", .buffers = GL_DEPTH_BUFFER_BIT},
                           {.name = "convert", .from = GL_RGBA16F},
                           {.name = "enlarge-nearest", .scale = 0.6},
                           {.name = "enlarge-linear", .filter = GL_LINEAR, .scale = 0.6},
                           {.name = "halve", .filter = GL_LINEAR, .scale = 2},
                           {.name = "resolve", .samples = 4},
                           {.name = "resolve-rgba16f", .from = GL_RGBA16F, .to = GL_RGBA16F, .samples = 4}};

// One pixel is drawn before each blit.
Work blitPixels(const Blit& blit, int side) {
  const int sourceSide = int(side * blit.scale);
  const GLenum depth = blit.buffers == GL_DEPTH_BUFFER_BIT ? GL_DEPTH_COMPONENT24 : GL_NONE;
  const GLuint to = makeFramebuffer(side, side, blit.to, depth),
               from = makeFramebuffer(sourceSide, sourceSide, blit.from, depth, blit.samples);
  useProgram("color = vec4(uv, 0, 1);");
  drawTriangle();
  glViewport(0, 0, 1, 1);
  return repeated(timesFor(side), [=](int) {
    glBindFramebuffer(GL_FRAMEBUFFER, from);
    drawTriangle();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, sourceSide, sourceSide, 0, 0, side, side, blit.buffers, blit.filter);
  });
}

Work blendLayers(const PixelFormat& format, int side, int blendedLayers) {
  makeFramebuffer(side, side, format.internal);
  useProgram("color = vec4(uv, tint.zw);");
  if (blendedLayers > 0) glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  return [=] {
    glClear(GL_COLOR_BUFFER_BIT);
    for (int layer = 0; layer < std::max(blendedLayers, 1); ++layer) drawTriangle();
  };
}

}  // namespace

void addImageCases(std::vector<Case>& cases) {
  for (const int side : {kSmall, kLarge}) {
    for (const PixelFormat& format : kTextureFormats) addUploads(cases, format, side);
    cases.push_back({fmt::format("create/texture/{}", side), [=] { return createFillDelete(side); }});
    for (const PixelFormat& format : {kRgba8, kR8, kSrgb, kHalves})
      cases.push_back(
          {fmt::format("mipmap/{}/{}", format.name, side), [=] { return generateMipmaps(format, side); }});
    addReadings(cases, side);
    for (const Blit& blit : kBlits)
      cases.push_back({fmt::format("blit/{}/{}", blit.name, side), [=] { return blitPixels(blit, side); }});
  }
  for (const PixelFormat& format : kTextureFormats)
    cases.push_back({fmt::format("sample/{}", format.name), [=] {
                       prepareToSample(format, kLarge, kLarge);
                       return drawTriangle;
                     }});
  for (const PixelFormat& format : {kRgba8, kSrgb, kHalves, kPackedFloats, kFloats})
    for (const int layers : {0, 4})
      cases.push_back({fmt::format("attachment/{}/{}", format.name, layers > 0 ? "blended" : "opaque"),
                       [=] { return blendLayers(format, kLarge, layers); }});
}

}  // namespace rastrum::gl_calls
