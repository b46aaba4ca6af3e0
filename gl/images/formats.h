// The formats that a program can ask for, and those in which it gives and takes pixels (section 3.8.3).
#pragma once

#include <array>
#include <span>

#include "gl/core/api.h"
#include "raster/format.h"

namespace rastrum::gl {

struct Context;

enum class Aspect : uint8_t { Color, Depth, Stencil };
inline constexpr std::array kAspects{Aspect::Color, Aspect::Depth, Aspect::Stencil};

// One row of the table of sized internal formats (tables 3.13 and 3.14).
struct InternalFormat {
  bool has(Aspect aspect) const {
    if (aspect == Aspect::Color) return depthBits == 0 && stencilBits == 0;
    return (aspect == Aspect::Depth ? depthBits : stencilBits) != 0;
  }
  bool isInteger() const { return has(Aspect::Color) && layoutOf(storage).isInteger(); }
  bool isSrgb() const { return layoutOf(storage).encoding == Encoding::Srgb; }
  bool isCompressed() const { return types[0] == GL_NONE; }
  // Desktop OpenGL draws into more formats.
  bool isRenderableIn(const Context& context) const;

  // GL_FLOAT, GL_INT, GL_UNSIGNED_INT, GL_SIGNED_NORMALIZED or GL_UNSIGNED_NORMALIZED.
  GLenum componentType() const;
  // The `format` of its pixels in a program's memory.
  GLenum clientFormat() const;
  // Whether table 3.2 has this row.
  bool takes(GLenum format, GLenum type) const;
  // In the order of OpenGL's queries: red, green, blue, alpha, depth and stencil.
  int bits(size_t component) const {
    return std::array{redBits, greenBits, blueBits, alphaBits, depthBits, stencilBits}[component];
  }
  // The stored bits, without the channels that only the storage has, which may hold anything.
  PixelLayout layout(Aspect aspect) const;
  // The same with sRGB as plain bytes, as a pixel transfer sees it.
  PixelLayout transferLayout(Aspect aspect) const;

  GLenum name, base;  // GL_RGB565 and GL_RGB.
  Format storage;     // May have more bits and more channels. Depth is always Format::Depth.
  // Luminance and intensity count as red.
  int redBits, greenBits, blueBits, alphaBits, depthBits, stencilBits;
  std::array<GLenum, 3> types{};  // Those in which it can be given, its own first.
  bool isRenderable = false;
};

std::span<const InternalFormat> internalFormats();

// Null if there is no such sized format.
const InternalFormat* findInternalFormat(GLenum name);

// The sized format that stands for an unsized one (table 3.3), or null.
const InternalFormat* findEffectiveFormat(GLenum unsized, GLenum type);

// What a desktop context makes of a name, be it sized or not, or null. It may have more bits than were asked
// for.
const InternalFormat* findDesktopFormat(const Context& context, GLenum name);
// Whether that name leaves the size to us.
bool isUnsizedDesktopFormat(GLenum name);
// Such as GL_COMPRESSED_RGB, which leaves the method to us too.
bool isGenericCompressed(GLenum name);

// Null if this kind of context has no such sized format.
const InternalFormat* findSizedFormat(const Context& context, GLenum name);

// The `format` and `type` of pixels in a program's memory (tables 3.4 and 3.5).
struct ClientFormat {
  // Throws GL_INVALID_ENUM for either. In OpenGL ES, whether they suit each other is for the table above to
  // say.
  ClientFormat(const Context& context, GLenum format, GLenum type);
  // The one in which pixels of that format need no conversion.
  explicit ClientFormat(const InternalFormat& own) : format(own.clientFormat()), type(own.types[0]) {}

  bool has(Aspect aspect) const;
  bool isLuminance() const;
  // Desktop OpenGL converts between any two formats that hold the same kind of thing.
  bool convertsWith(const InternalFormat& other) const;

  PixelLayout layout(Aspect aspect) const;
  int pixelBytes() const { return layout(Aspect::Color).bytes; }
  // Of one value of the type.
  int typeBytes() const;

  GLenum format, type;  // The type is never GL_HALF_FLOAT_OES, but GL_HALF_FLOAT.
};

}  // namespace rastrum::gl
