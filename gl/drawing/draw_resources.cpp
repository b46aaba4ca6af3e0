#include "gl/drawing/draw_resources.h"

namespace rastrum::gl {
namespace {

constexpr size_t kResourceBudget = size_t{128} << 20;

}  // namespace

std::span<const std::byte> DrawResources::keep(Buffer& buffer, std::span<const std::byte> part) {
  if (buffer.prefersCopyOf(part.size())) return copy(part);
  hold(buffer.storage(), buffer.size());
  return part;
}

bool DrawResources::isOverBudget() {
  if (bytesHeldSinceCount_ > kResourceBudget / 8) {
    bytesHeldSinceCount_ = orphanedBytes_ = 0;
    for (const auto& [address, held] : held_)
      if (held.object.use_count() == 1) orphanedBytes_ += held.bytes;
  }
  return copiedBytes_ + orphanedBytes_ > kResourceBudget;
}

void DrawResources::clear() {
  if (copiedBytes_ > kResourceBudget / 2) arena_ = {};
  arena_.reset();
  if (!held_.empty()) held_.clear();
  copiedBytes_ = orphanedBytes_ = bytesHeldSinceCount_ = 0;
}

}  // namespace rastrum::gl
