#include "gl/images/formats.h"

#include <algorithm>

namespace rastrum::gl {
namespace {

constexpr GLenum kU8 = GL_UNSIGNED_BYTE, kU16 = GL_UNSIGNED_SHORT, kU32 = GL_UNSIGNED_INT;
constexpr GLenum kI8 = GL_BYTE, kI16 = GL_SHORT, kI32 = GL_INT, kF16 = GL_HALF_FLOAT, kF32 = GL_FLOAT;
constexpr GLenum k565 = GL_UNSIGNED_SHORT_5_6_5, k4444 = GL_UNSIGNED_SHORT_4_4_4_4,
                 k5551 = GL_UNSIGNED_SHORT_5_5_5_1, k1010102 = GL_UNSIGNED_INT_2_10_10_10_REV,
                 k111110 = GL_UNSIGNED_INT_10F_11F_11F_REV, k9995 = GL_UNSIGNED_INT_5_9_9_9_REV,
                 kD24S8 = GL_UNSIGNED_INT_24_8, kD32S8 = GL_FLOAT_32_UNSIGNED_INT_24_8_REV;
constexpr bool kRenderable = true;

// Formats of few bits are kept as Rgba8, which is filtered and blended fastest. Compressed ones are decoded.
// clang-format off
constexpr auto kInternalFormats = [] {
  using enum Format;
  return std::to_array<InternalFormat>({
    // name                     base                storage       R   G   B   A   D  S  types
    {GL_RGBA8,                  GL_RGBA,            Rgba8,        8,  8,  8,  8,  0, 0, {kU8}, kRenderable},
    {GL_RGB8,                   GL_RGB,             Rgba8,        8,  8,  8,  0,  0, 0, {kU8}, kRenderable},
    {GL_RG8,                    GL_RG,              Rgba8,        8,  8,  0,  0,  0, 0, {kU8}, kRenderable},
    {GL_R8,                     GL_RED,             R8,           8,  0,  0,  0,  0, 0, {kU8}, kRenderable},
    {GL_BGRA8_EXT,              GL_BGRA_EXT,        Rgba8,        8,  8,  8,  8,  0, 0, {kU8}, kRenderable},
    {GL_RGB565,                 GL_RGB,             Rgba8,        5,  6,  5,  0,  0, 0, {k565, kU8}, kRenderable},
    {GL_RGBA4,                  GL_RGBA,            Rgba8,        4,  4,  4,  4,  0, 0, {k4444, kU8}, kRenderable},
    {GL_RGB5_A1,                GL_RGBA,            Rgba8,        5,  5,  5,  1,  0, 0, {k5551, kU8, k1010102}, kRenderable},
    {GL_RGB10_A2,               GL_RGBA,            Rgb10A2,      10, 10, 10, 2,  0, 0, {k1010102}, kRenderable},
    {GL_SRGB8_ALPHA8,           GL_RGBA,            Srgb8Alpha8,  8,  8,  8,  8,  0, 0, {kU8}, kRenderable},
    {GL_SRGB8,                  GL_RGB,             Srgb8Alpha8,  8,  8,  8,  0,  0, 0, {kU8}},
    {GL_RGBA8_SNORM,            GL_RGBA,            Rgba8Snorm,   8,  8,  8,  8,  0, 0, {kI8}},
    {GL_RGB8_SNORM,             GL_RGB,             Rgba8Snorm,   8,  8,  8,  0,  0, 0, {kI8}},
    {GL_RG8_SNORM,              GL_RG,              Rg8Snorm,     8,  8,  0,  0,  0, 0, {kI8}},
    {GL_R8_SNORM,               GL_RED,             R8Snorm,      8,  0,  0,  0,  0, 0, {kI8}},

    {GL_RGBA16F,                GL_RGBA,            Rgba16f,      16, 16, 16, 16, 0, 0, {kF16, kF32}, kRenderable},
    {GL_RGB16F,                 GL_RGB,             Rgba16f,      16, 16, 16, 0,  0, 0, {kF16, kF32}, kRenderable},
    {GL_RG16F,                  GL_RG,              Rg16f,        16, 16, 0,  0,  0, 0, {kF16, kF32}, kRenderable},
    {GL_R16F,                   GL_RED,             R16f,         16, 0,  0,  0,  0, 0, {kF16, kF32}, kRenderable},
    {GL_RGBA32F,                GL_RGBA,            Rgba32f,      32, 32, 32, 32, 0, 0, {kF32}, kRenderable},
    {GL_RGB32F,                 GL_RGB,             Rgb32f,       32, 32, 32, 0,  0, 0, {kF32}},
    {GL_RG32F,                  GL_RG,              Rg32f,        32, 32, 0,  0,  0, 0, {kF32}, kRenderable},
    {GL_R32F,                   GL_RED,             R32f,         32, 0,  0,  0,  0, 0, {kF32}, kRenderable},
    {GL_R11F_G11F_B10F,         GL_RGB,             R11fG11fB10f, 11, 11, 10, 0,  0, 0, {k111110, kF16, kF32}, kRenderable},
    {GL_RGB9_E5,                GL_RGB,             Rgba16f,      9,  9,  9,  0,  0, 0, {k9995, kF16, kF32}},

    {GL_RGBA8UI,                GL_RGBA,            Rgba8ui,      8,  8,  8,  8,  0, 0, {kU8}, kRenderable},
    {GL_RGB8UI,                 GL_RGB,             Rgba8ui,      8,  8,  8,  0,  0, 0, {kU8}},
    {GL_RG8UI,                  GL_RG,              Rg8ui,        8,  8,  0,  0,  0, 0, {kU8}, kRenderable},
    {GL_R8UI,                   GL_RED,             R8ui,         8,  0,  0,  0,  0, 0, {kU8}, kRenderable},
    {GL_RGBA16UI,               GL_RGBA,            Rgba16ui,     16, 16, 16, 16, 0, 0, {kU16}, kRenderable},
    {GL_RGB16UI,                GL_RGB,             Rgba16ui,     16, 16, 16, 0,  0, 0, {kU16}},
    {GL_RG16UI,                 GL_RG,              Rg16ui,       16, 16, 0,  0,  0, 0, {kU16}, kRenderable},
    {GL_R16UI,                  GL_RED,             R16ui,        16, 0,  0,  0,  0, 0, {kU16}, kRenderable},
    {GL_RGBA32UI,               GL_RGBA,            Rgba32ui,     32, 32, 32, 32, 0, 0, {kU32}, kRenderable},
    {GL_RGB32UI,                GL_RGB,             Rgba32ui,     32, 32, 32, 0,  0, 0, {kU32}},
    {GL_RG32UI,                 GL_RG,              Rg32ui,       32, 32, 0,  0,  0, 0, {kU32}, kRenderable},
    {GL_R32UI,                  GL_RED,             R32ui,        32, 0,  0,  0,  0, 0, {kU32}, kRenderable},
    {GL_RGB10_A2UI,             GL_RGBA,            Rgb10A2ui,    10, 10, 10, 2,  0, 0, {k1010102}, kRenderable},
    {GL_RGBA8I,                 GL_RGBA,            Rgba8i,       8,  8,  8,  8,  0, 0, {kI8}, kRenderable},
    {GL_RGB8I,                  GL_RGB,             Rgba8i,       8,  8,  8,  0,  0, 0, {kI8}},
    {GL_RG8I,                   GL_RG,              Rg8i,         8,  8,  0,  0,  0, 0, {kI8}, kRenderable},
    {GL_R8I,                    GL_RED,             R8i,          8,  0,  0,  0,  0, 0, {kI8}, kRenderable},
    {GL_RGBA16I,                GL_RGBA,            Rgba16i,      16, 16, 16, 16, 0, 0, {kI16}, kRenderable},
    {GL_RGB16I,                 GL_RGB,             Rgba16i,      16, 16, 16, 0,  0, 0, {kI16}},
    {GL_RG16I,                  GL_RG,              Rg16i,        16, 16, 0,  0,  0, 0, {kI16}, kRenderable},
    {GL_R16I,                   GL_RED,             R16i,         16, 0,  0,  0,  0, 0, {kI16}, kRenderable},
    {GL_RGBA32I,                GL_RGBA,            Rgba32i,      32, 32, 32, 32, 0, 0, {kI32}, kRenderable},
    {GL_RGB32I,                 GL_RGB,             Rgba32i,      32, 32, 32, 0,  0, 0, {kI32}},
    {GL_RG32I,                  GL_RG,              Rg32i,        32, 32, 0,  0,  0, 0, {kI32}, kRenderable},
    {GL_R32I,                   GL_RED,             R32i,         32, 0,  0,  0,  0, 0, {kI32}, kRenderable},

    {GL_LUMINANCE8_EXT,         GL_LUMINANCE,       Rgba8,        8,  0,  0,  0,  0, 0, {kU8}},
    {GL_LUMINANCE16F_EXT,       GL_LUMINANCE,       R16f,         16, 0,  0,  0,  0, 0, {kF16, kF32}},
    {GL_LUMINANCE32F_EXT,       GL_LUMINANCE,       R32f,         32, 0,  0,  0,  0, 0, {kF32}},
    {GL_ALPHA8_EXT,             GL_ALPHA,           Rgba8,        0,  0,  0,  8,  0, 0, {kU8}},
    {GL_ALPHA16F_EXT,           GL_ALPHA,           Rgba16f,      0,  0,  0,  16, 0, 0, {kF16, kF32}},
    {GL_ALPHA32F_EXT,           GL_ALPHA,           Rgba32f,      0,  0,  0,  32, 0, 0, {kF32}},
    {GL_LUMINANCE8_ALPHA8_EXT,  GL_LUMINANCE_ALPHA, Rgba8,        8,  0,  0,  8,  0, 0, {kU8}},
    {GL_LUMINANCE_ALPHA16F_EXT, GL_LUMINANCE_ALPHA, Rgba16f,      16, 0,  0,  16, 0, 0, {kF16, kF32}},
    {GL_LUMINANCE_ALPHA32F_EXT, GL_LUMINANCE_ALPHA, Rgba32f,      32, 0,  0,  32, 0, 0, {kF32}},

    {GL_DEPTH_COMPONENT16,      GL_DEPTH_COMPONENT, Depth,        0,  0,  0,  0, 16, 0, {kU16, kU32}, kRenderable},
    {GL_DEPTH_COMPONENT24,      GL_DEPTH_COMPONENT, Depth,        0,  0,  0,  0, 24, 0, {kU32}, kRenderable},
    {GL_DEPTH_COMPONENT32F,     GL_DEPTH_COMPONENT, Depth,        0,  0,  0,  0, 32, 0, {kF32}, kRenderable},
    {GL_DEPTH24_STENCIL8,       GL_DEPTH_STENCIL,   Depth,        0,  0,  0,  0, 24, 8, {kD24S8}, kRenderable},
    {GL_DEPTH32F_STENCIL8,      GL_DEPTH_STENCIL,   Depth,        0,  0,  0,  0, 32, 8, {kD32S8}, kRenderable},
    {GL_STENCIL_INDEX8,         GL_STENCIL_INDEX,   Stencil,      0,  0,  0,  0,  0, 8, {kU8}, kRenderable},

    {GL_ETC1_RGB8_OES,                             GL_RGB,  Rgba8,       8,  8,  8, 0, 0, 0},
    {GL_COMPRESSED_RGB8_ETC2,                      GL_RGB,  Rgba8,       8,  8,  8, 0, 0, 0},
    {GL_COMPRESSED_SRGB8_ETC2,                     GL_RGB,  Srgb8Alpha8, 8,  8,  8, 0, 0, 0},
    {GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2,  GL_RGBA, Rgba8,       8,  8,  8, 1, 0, 0},
    {GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2, GL_RGBA, Srgb8Alpha8, 8,  8,  8, 1, 0, 0},
    {GL_COMPRESSED_RGBA8_ETC2_EAC,                 GL_RGBA, Rgba8,       8,  8,  8, 8, 0, 0},
    {GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC,          GL_RGBA, Srgb8Alpha8, 8,  8,  8, 8, 0, 0},
    {GL_COMPRESSED_R11_EAC,                        GL_RED,  R32f,        11, 0,  0, 0, 0, 0},
    {GL_COMPRESSED_SIGNED_R11_EAC,                 GL_RED,  R32f,        11, 0,  0, 0, 0, 0},
    {GL_COMPRESSED_RG11_EAC,                       GL_RG,   Rg32f,       11, 11, 0, 0, 0, 0},
    {GL_COMPRESSED_SIGNED_RG11_EAC,                GL_RG,   Rg32f,       11, 11, 0, 0, 0, 0},
  });
}();
// clang-format on

}  // namespace

GLenum InternalFormat::componentType() const {
  if (has(Aspect::Depth)) return types[0] == kF32 || types[0] == kD32S8 ? GL_FLOAT : GL_UNSIGNED_NORMALIZED;
  switch (layoutOf(storage).encoding) {
    case Encoding::Float: return GL_FLOAT;
    case Encoding::Sint: return GL_INT;
    case Encoding::Uint: return GL_UNSIGNED_INT;
    case Encoding::Snorm: return GL_SIGNED_NORMALIZED;
    default: return GL_UNSIGNED_NORMALIZED;
  }
}

GLenum InternalFormat::clientFormat() const {
  if (!isInteger()) return base;
  return base == GL_RED   ? GL_RED_INTEGER
         : base == GL_RG  ? GL_RG_INTEGER
         : base == GL_RGB ? GL_RGB_INTEGER
                          : GL_RGBA_INTEGER;
}

bool InternalFormat::takes(GLenum format, GLenum type) const {
  const bool isSrgbName = isSrgb() && format == (base == GL_RGB ? GL_SRGB_EXT : GL_SRGB_ALPHA_EXT);
  return (format == clientFormat() || isSrgbName) && std::ranges::count(types, type) > 0;
}

PixelLayout InternalFormat::layout(Aspect aspect) const {
  if (aspect != Aspect::Color) return layoutOf(aspect == Aspect::Depth ? Format::Depth : Format::Stencil);
  PixelLayout layout = layoutOf(storage);
  for (int channel = 0; channel < 4; ++channel)
    if (bits(channel) == 0) layout.channels[channel] = {};
  return layout;
}

PixelLayout InternalFormat::transferLayout(Aspect aspect) const {
  PixelLayout bits = layout(aspect);
  if (bits.encoding == Encoding::Srgb) bits.encoding = Encoding::Unorm;
  return bits;
}

std::span<const InternalFormat> internalFormats() { return kInternalFormats; }

const InternalFormat* findInternalFormat(GLenum name) {
  const auto* const found = std::ranges::find(kInternalFormats, name, &InternalFormat::name);
  return found != kInternalFormats.end() ? found : nullptr;
}

const InternalFormat* findEffectiveFormat(GLenum unsized, GLenum type) {
  if (type == kI8 || type == k1010102 || type == k111110 || type == k9995) return nullptr;
  for (const InternalFormat& format : kInternalFormats)
    if (!format.isInteger() && format.types[0] == type && format.takes(unsized, type)) return &format;
  return nullptr;
}

}  // namespace rastrum::gl
