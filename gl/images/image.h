// What can be drawn into or read back: one level and layer of a texture, a renderbuffer, or part of a
// surface.
#pragma once

#include <memory>

#include "gl/core/api.h"
#include "raster/render_pass.h"

namespace rastrum::gl {

// One row of the table of sized internal formats (tables 3.13 and 3.14).
struct InternalFormat {
  GLenum name, base;  // GL_RGB565 and GL_RGB.
  Format storage;     // May have more bits and more channels. Depth is always Format::Depth.
  int redBits, greenBits, blueBits, alphaBits, depthBits, stencilBits;
};

// Null if there is no such sized format.
const InternalFormat* findInternalFormat(GLenum name);

// One version of an object's texels. A recorded draw keeps the version that it saw.
struct ImageStorage {
  Texture texels;   // Colour or depth.
  Texture stencil;  // Empty unless the format has it.
};

enum class Aspect : uint8_t { Color, Depth, Stencil };

struct Image {
  // New storage, all zero, as a renderbuffer or a surface has. `samples` is 1 or 4.
  static Image make(const InternalFormat& format, glm::ivec2 size, int samples);

  explicit operator bool() const { return storage != nullptr; }
  bool operator==(const Image&) const = default;

  RenderTarget target(Aspect aspect) const {
    return {aspect == Aspect::Stencil ? storage->stencil : storage->texels, level, layer};
  }

  std::shared_ptr<ImageStorage> storage;
  const InternalFormat* format = nullptr;
  int level = 0, layer = 0;
  glm::ivec2 size{0};
  int samples = 1;
};

}  // namespace rastrum::gl
