// What can be drawn into or read back: one level and layer of a texture, a renderbuffer, or part of a
// surface.
#pragma once

#include <memory>

#include "gl/images/formats.h"
#include "raster/render_pass.h"

namespace rastrum::gl {

// Of the first level of a texture, with all its layers, or of a renderbuffer with all its samples.
constexpr int64_t kMaxImageBytes = int64_t{2} << 30;

// What counts toward that limit.
int64_t neededBytes(const InternalFormat& format, const TextureDescription& description);

// One version of an object's texels. A recorded draw keeps the version that it saw.
struct ImageStorage {
  enum class Start : uint8_t { Zero, Unwritten };

  // The description's own format is ignored. Throws if memory is short, or past kMaxImageBytes.
  ImageStorage(const InternalFormat& format, TextureDescription description, Start start = Start::Zero);

  Texture& of(Aspect aspect) { return aspect == Aspect::Stencil ? stencil : texels; }
  // To be called before the texels are written.
  void noteChange() {
    readsSinceChange = 0;
    isOptimized = false;
    undecoded = nullptr;
  }

  Texture texels;   // Colour or depth.
  Texture stencil;  // Empty unless the format has it.
  size_t bytes = 0;
  int readsSinceChange = 0;  // By draws.
  bool isOptimized = false;
  std::shared_ptr<ImageStorage>
      undecoded;  // A copy of sRGB texels as plain bytes, once a sampler has wanted it.
};

struct Image {
  // New storage, all zero, as a renderbuffer or a surface has. `samples` is 1 or 4.
  static Image make(const InternalFormat& format, glm::ivec2 size, int samples);

  explicit operator bool() const { return storage != nullptr; }
  bool operator==(const Image&) const = default;

  // The same bytes of 8-bit colour, taken as sRGB or as plain values. Any other image stays as it is.
  Image takenAsSrgb(bool isSrgb) const;

  RenderTarget target(Aspect aspect) const;
  ConstImageView view(Aspect aspect = Aspect::Color) const;

  std::shared_ptr<ImageStorage> storage;
  const InternalFormat* format = nullptr;
  int level = 0, layer = 0;
  glm::ivec2 size{0};
  int samples = 1;
};

}  // namespace rastrum::gl
