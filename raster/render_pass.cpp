#include "raster/render_pass.h"

#include <algorithm>
#include <string>

#include "raster/error.h"
#include "raster/sample_grid.h"
#include "raster/target/tile_layout.h"

namespace rastrum {
namespace {

class PassChecker {
 public:
  explicit PassChecker(const RenderPass& pass) : pass_(pass), size_(pass.size) {}

  template <class AnyAttachment>
  void check(const AnyAttachment& attachment, std::optional<Format> required) {
    const ImageView &target = attachment.target.view, &resolve = attachment.resolve.view;
    if (pass_.layers > 1) checkLayers(attachment.target), checkLayers(attachment.resolve);
    if (!target && attachment.load == Load::Keep) throw Error("is to be loaded, but has no target");
    if (!target && resolve && !required) throw Error("is to be resolved, but has no target");
    if (target && required && target.format != *required)
      throw Error("must be {}, not {}", name(*required), name(target.format));
    if (target) checkImage(target, pass_.samples);
    if (!resolve) return;
    checkImage(resolve, 1);
    const Format from = required.value_or(target.format);
    if (layoutOf(from).isInteger() != layoutOf(resolve.format).isInteger())
      throw Error("cannot be resolved from {} to {}", name(from), name(resolve.format));
  }

  std::optional<glm::ivec2> size() const { return size_; }

 private:
  void checkLayers(const RenderTarget& target) const {
    const int layers =
        target.texture != nullptr ? target.texture->imageCount(target.level) - target.layer : 1;
    if (target && layers < pass_.layers) throw Error("has {} of the pass's {} layers", layers, pass_.layers);
  }

  void checkImage(const ImageView& image, int samples) {
    if (image.samples != 1 && image.samples != samples)
      throw Error("has {} samples where {} can be used", image.samples, samples);
    if (!size_) size_ = image.size;
    if (pass_.size ? image.size.x < size_->x || image.size.y < size_->y : image.size != *size_)
      throw Error("is {}x{}, but the pass is {}x{}", image.size.x, image.size.y, size_->x, size_->y);
    if (std::ranges::count(seen_, image.first) > 0) throw Error("is an image that the pass already has");
    seen_[seenCount_++] = image.first;
  }

  const RenderPass& pass_;
  std::optional<glm::ivec2> size_;
  std::array<const std::byte*, size_t{2} * (kMaxColorAttachments + 2)> seen_{};
  size_t seenCount_ = 0;
};

}  // namespace

PassSummary checkPass(const RenderPass& pass) {
  if (pass.samples != 1 && pass.samples != kMaxSamples)
    throw Error("a pass has 1 or 4 samples, not {}", pass.samples);
  if (pass.layers < 1 || pass.layers > kMaxLayers)
    throw Error("a pass has 1 to {} layers, not {}", kMaxLayers, pass.layers);
  PassChecker checker(pass);
  int index = 0;
  try {
    for (; index < kMaxColorAttachments; ++index) checker.check(pass.color[index], std::nullopt);
    checker.check(pass.depth, Format::Depth);
    ++index;
    checker.check(pass.stencil, Format::Stencil);
  } catch (const Error& fault) {
    if (index < kMaxColorAttachments) throw Error("colour attachment {} {}", index, fault.what());
    throw Error("the {} attachment {}", index == kMaxColorAttachments ? "depth" : "stencil", fault.what());
  }
  const std::optional<glm::ivec2> size = checker.size();
  if (!size) throw Error("a pass with no target needs a size");
  if (std::min(size->x, size->y) < 1 || std::max(size->x, size->y) > kMaxImageSide)
    throw Error("a pass cannot be {}x{}: each side must be from 1 to {}", size->x, size->y, kMaxImageSide);
  const TileLayout layout(pass);
  return {*size, pass.samples, uint8_t(layout.attachments), uint8_t(layout.integerAttachments),
          layout.formats[0]};
}

}  // namespace rastrum
