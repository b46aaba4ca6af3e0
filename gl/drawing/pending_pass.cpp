#include "gl/drawing/pending_pass.h"

#include <utility>

namespace rastrum::gl {
namespace {

ClearRegion wholeRegion(int point, const glm::dvec4& value) {
  if (point == kDepthPoint) return {.depth = float(value.x)};
  if (point == kStencilPoint) return {.stencil = uint8_t(value.x)};
  return {.color = value, .attachments = uint8_t(1 << point)};
}

}  // namespace

bool PendingPass::isFull() {
  constexpr size_t kMostCommands = 1 << 16;
  return commands_.size() >= kMostCommands || resources_.isOverBudget();
}

bool PendingPass::conflictsWith(const AttachmentAccess& access) const {
  return ((access.sampled & (access_.written | clearedAtLoad_ | clearedLast_)) |
          (access.written & access_.sampled)) != 0;
}

void PendingPass::note(const AttachmentAccess& access) {
  access_.tested |= access.tested;
  access_.written |= access.written;
  access_.sampled |= access.sampled;
  invalid_ &= ~access.written;
}

void PendingPass::draw(const RecordedDraw& draw, const AttachmentAccess& access) {
  recordLastClears();
  constexpr size_t kAhead = 4;
  if (commands_.size() + kAhead < commands_.capacity())
    prefetchToWrite(commands_.data() + commands_.size() + kAhead, sizeof commands_[0]);
  commands_.emplace_back(draw);
  counts_ |= draw.state.query != nullptr;
  note(access);
}

void PendingPass::clearRegion(const ClearRegion& region) {
  recordLastClears();
  commands_.emplace_back(region);
  note({.written = attachmentsOf(region)});
}

void PendingPass::recordLastClears() {
  for (; clearedLast_ != 0; clearedLast_ &= clearedLast_ - 1) {
    const int point = std::countr_zero(clearedLast_);
    commands_.emplace_back(wholeRegion(point, lastValues_[point]));
    note({.written = 1U << point});
  }
}

void PendingPass::clearWhole(int point, const glm::dvec4& value) {
  const bool isUsed = contains(used(), point);
  (isUsed ? clearedLast_ : clearedAtLoad_) |= 1U << point;
  (isUsed ? lastValues_ : loadValues_)[point] = value;
  invalid_ &= ~(1U << point);
  dropCommandsIfHidden();
}

bool PendingPass::hasTarget(const ImageStorage& storage) const {
  for (int point = 0; point < kPointCount; ++point)
    if (imageAt(targets_, point).storage.get() == &storage) return true;
  return false;
}

void PendingPass::invalidate(const Image& image, Aspect aspect, int layers) {
  if (layers < targets_.layers) return;
  for (int point = 0; point < kPointCount; ++point)
    if (aspectAt(point) == aspect && imageAt(targets_, point) == image) invalidate(point);
}

void PendingPass::invalidate(int point) {
  invalid_ |= 1U << point;
  clearedLast_ &= ~(1U << point);
  if (!contains(used(), point)) discardedAtLoad_ |= 1U << point;
  dropCommandsIfHidden();
}

void PendingPass::dropCommandsIfHidden() {
  if (counts_ || (access_.written & ~(clearedLast_ | invalid_)) != 0) return;
  for (int point = 0; point < kPointCount; ++point)
    if (contains(clearedLast_, point)) loadValues_[point] = lastValues_[point];
  clearedAtLoad_ |= std::exchange(clearedLast_, 0);
  discardedAtLoad_ |= invalid_;
  dropCommands();
}

void PendingPass::dropCommands() {
  commands_.clear();
  resources_.clear();
  access_ = {};
  counts_ = false;
}

void PendingPass::reset() {
  dropCommands();
  targets_ = {};
  clearedAtLoad_ = clearedLast_ = discardedAtLoad_ = invalid_ = 0;
}

template <class AnyAttachment>
void PendingPass::describe(int point, AnyAttachment& attachment) const {
  attachment.target = imageAt(targets_, point).target(aspectAt(point));
  attachment.load = contains(clearedAtLoad_, point)     ? Load::Clear
                    : contains(discardedAtLoad_, point) ? Load::Discard
                                                        : Load::Keep;
  attachment.store = changes(point) ? Store::Keep : Store::Discard;
  if constexpr (std::is_same_v<AnyAttachment, ColorAttachment>) {
    attachment.clear = loadValues_[point];
  } else {
    attachment.clear = decltype(attachment.clear)(loadValues_[point].x);
  }
}

AttachmentSet PendingPass::transient(const Resolve& resolve) const {
  const AttachmentSet set =
      changed() & (kDepthBit | kStencilBit | AttachmentSet(bool(resolve.image)) << resolve.point);
  return counts_ || access_.sampled != 0 || (set & ~clearedAtLoad_) != 0 ? 0 : set;
}

void PendingPass::keepOnly(AttachmentSet unstored) {
  const AttachmentSet kept = unstored | kDepthBit | kStencilBit;
  for (int point = 0; point < kDepthPoint; ++point)
    if (!contains(kept, point)) targets_.color[point] = {};
  access_.written &= kept;
  clearedAtLoad_ &= kept;
}

void PendingPass::run(Renderer& renderer, const Resolve& resolve, AttachmentSet unstored) {
  recordLastClears();
  RenderPass pass{.samples = targets_.samples, .size = targets_.size, .layers = targets_.layers};
  int point = 0;
  forEachAttachment(pass, [&](auto& attachment) {
    if (contains(used() | changed(), point)) describe(point, attachment);
    if (contains(unstored, point)) attachment.store = Store::Discard;
    ++point;
  });
  if (resolve.image) pass.color[resolve.point].resolve = resolve.image.target(Aspect::Color);

  renderer.render(pass, [&](Frame& frame) {
    frame.recordEach(commands_.size(), [&](Frame& part, size_t index) {
      constexpr size_t kAhead = 4;
      if (index + kAhead < commands_.size()) prefetch(commands_[index + kAhead]);
      if (const auto* const draw = std::get_if<RecordedDraw>(&commands_[index])) {
        draw->addTo(part);
      } else {
        part.clearRegion(std::get<ClearRegion>(commands_[index]));
      }
    });
  });
}

}  // namespace rastrum::gl
