// A render pass: the images that a frame draws into, what each starts from, and what becomes of it.
//
// While a tile is drawn, its samples live in one core's cache. They are read from an image only if it is
// loaded, and written to it only if it is stored, so say so where neither is needed.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec4.hpp>
#include <optional>

#include "raster/draw.h"
#include "raster/image_view.h"
#include "raster/texture.h"

namespace rastrum {

// An image to draw into, which must last until the frame has been rendered. Row 0 is the window's bottom.
struct RenderTarget {
  RenderTarget() = default;
  // A layer is one of an array, a slice of a 3D texture, or a face of a cube.
  RenderTarget(Texture& texture, int level = 0, int layer = 0)
      : view(texture.viewToDraw(level, layer)), texture(&texture), level(level), layer(layer) {}
  // The picture is upright in a Grid.
  template <class Pixel>
  RenderTarget(Grid<Pixel>& image, Format format = formatOf<Pixel>()) {
    if (image.empty()) throw Error("an empty image cannot be drawn into");
    view = viewOf(image, format).flipped();
  }
  RenderTarget(const ImageView& view) : view(view) {}

  explicit operator bool() const { return bool(view); }

  ImageView view;
  Texture* texture = nullptr;
  int level = 0, layer = 0;
};

enum class Load : uint8_t {
  Clear,
  Keep,     // Starts from what the target holds.
  Discard,  // That is not needed. What no draw covers becomes zero, or stays as it is.
};

enum class Store : uint8_t {
  Keep,
  Discard,  // The target is not written.
};

// In a pass of four samples, a target may have one. It then gives each sample its pixel, and gets them back
// resolved: their mean, or of integers, depth and stencil the first.
template <class Value>
struct Attachment {
  RenderTarget target;
  Load load = Load::Clear;
  Value clear{};
  Store store = Store::Keep;
  RenderTarget resolve;  // A second image, of one sample and in any format, that gets the result too.
};

// Doubles hold any float or 32-bit integer. For an sRGB target, these are linear.
using ColorAttachment = Attachment<glm::dvec4>;
using StencilAttachment = Attachment<uint8_t>;

struct DepthAttachment {
  RenderTarget target;
  Load load = Load::Clear;
  float clear = 1;
  Store store = Store::Keep;
  RenderTarget resolve;
};

struct RenderPass {
  // A fragment shader returns the first, and gives the others to Fragment::write. Any may have no target.
  std::array<ColorAttachment, kMaxColorAttachments> color;
  // Of Format::Depth and Format::Stencil. Without a target, each lives only while a tile is being drawn.
  DepthAttachment depth;
  StencilAttachment stencil;

  int samples = 1;  // 1 or 4.
  // How much of the targets is drawn, from their bottom left. Without it, they must all be of one size.
  std::optional<glm::ivec2> size;
  // With more than one, each target is a texture, and stands for so many layers from its own on. Each is
  // drawn as a pass of its own: see DrawState::layer.
  int layers = 1;

  std::string_view label;  // For the inspector. The text must outlast the frame.
};

// Calls visit(attachment) for each.
template <class Pass, class Visit>
void forEachAttachment(Pass& pass, const Visit& visit) {
  for (auto& color : pass.color) visit(color);
  visit(pass.depth);
  visit(pass.stencil);
}

// Throws, with the values, unless the pass can be drawn.
PassSummary checkPass(const RenderPass& pass);

}  // namespace rastrum
