// The draws and clears that wait for one set of targets, and what they make of each attachment. That decides
// what the pass has to load and store, which on a light frame is most of its cost.
#pragma once

#include <variant>
#include <vector>

#include "gl/drawing/recorded_draw.h"

namespace rastrum::gl {

// Attachments are numbered as a framebuffer's points are. A set has a bit for each.
using AttachmentSet = uint32_t;
constexpr int kDepthPoint = FramebufferObject::kDepth, kStencilPoint = FramebufferObject::kStencil,
              kPointCount = FramebufferObject::kPoints;
constexpr AttachmentSet kDepthBit = 1U << kDepthPoint, kStencilBit = 1U << kStencilPoint,
                        kColorBits = kDepthBit - 1;

constexpr bool contains(AttachmentSet set, int point) { return (set >> point & 1) != 0; }

inline const Image& imageAt(const DrawTargets& targets, int point) {
  return point == kDepthPoint     ? targets.depth
         : point == kStencilPoint ? targets.stencil
                                  : targets.color[point];
}

inline AttachmentSet attachmentsOf(const ClearRegion& region) {
  return (region.color ? region.attachments : 0) | (region.depth ? kDepthBit : 0) |
         (region.stencil ? kStencilBit : 0);
}

struct AttachmentAccess {
  AttachmentSet tested = 0, written = 0, sampled = 0;
};

// The image, if there is one, gets the mean of the samples of that colour attachment.
struct Resolve {
  int point = 0;
  Image image;
};

class PendingPass {
 public:
  const DrawTargets& targets() const { return targets_; }
  DrawResources& resources() { return resources_; }

  // Call it while the pass is empty.
  void begin(const DrawTargets& targets) { targets_ = targets; }
  bool isFull();

  // No image can be both drawn into and sampled in one pass.
  bool conflictsWith(const AttachmentAccess& access) const;

  void draw(const RecordedDraw& draw, const AttachmentAccess& access);
  void clearRegion(const ClearRegion& region);
  // Of every pixel and every bit. Depth and stencil are the value's first component.
  void clearWhole(int point, const glm::dvec4& value);
  // If it is one of the targets.
  void invalidate(const Image& image, Aspect aspect, int layers);

  // Whether running it would write that attachment.
  bool changes(int point) const { return contains(changed(), point); }
  bool hasTarget(const ImageStorage& storage) const;
  bool mayRead(const ImageStorage& storage) const {
    return !commands_.empty() && (hasTarget(storage) || resources_.holds(&storage));
  }
  bool isEmpty() const { return changed() == 0 && !counts_; }

  // What the pass clears and then needs only for itself: depth, stencil, and the samples that it resolves.
  // Left unstored, they are all there as it found them, so running it again makes them anew.
  AttachmentSet transient(const Resolve& resolve) const;

  // After this, run() changes nothing here, so that other threads may look.
  void close() { recordLastClears(); }
  void run(Renderer& renderer, const Resolve& resolve = {}, AttachmentSet unstored = 0);
  // After a run, lets go of the colour attachments that are not among these.
  void keepOnly(AttachmentSet unstored);
  void reset();

 private:
  using Values = std::array<glm::dvec4, kPointCount>;

  AttachmentSet used() const { return access_.tested | access_.written; }
  AttachmentSet changed() const { return (access_.written | clearedAtLoad_ | clearedLast_) & ~invalid_; }

  void invalidate(int point);
  void note(const AttachmentAccess& access);
  void recordLastClears();
  void dropCommandsIfHidden();
  void dropCommands();

  template <class AnyAttachment>
  void describe(int point, AnyAttachment& attachment) const;

  DrawTargets targets_;
  std::vector<std::variant<RecordedDraw, ClearRegion>> commands_;
  DrawResources resources_;
  AttachmentAccess access_;  // By all the commands.
  bool counts_ = false;      // Some draw adds to a query.

  // A whole clear comes before all commands that use its attachment, or after them. One that comes after
  // becomes a command only when another follows, since the next clear may yet make them all needless.
  AttachmentSet clearedAtLoad_ = 0, clearedLast_ = 0;
  Values loadValues_{}, lastValues_{};
  AttachmentSet discardedAtLoad_ = 0, invalid_ = 0;  // Invalidated before the commands, and after them.
};

}  // namespace rastrum::gl
