// The items that one pass draws, by how they are drawn.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "scene/drawing/draw_list.h"

namespace rastrum {

class RenderQueues {
 public:
  // isSeen() is called on all threads. `backward` points from the scene to the eye.
  void fill(std::span<const DrawItem> items, const std::function<bool(const DrawItem&)>& isSeen,
            const glm::dvec3& eye, const glm::dvec3& backward, ThreadPool& threads);

  std::vector<const DrawItem*> opaque, masked;  // In the model's order.
  std::vector<const DrawItem*> blended;         // From back to front.

 private:
  std::vector<std::optional<AlphaMode>> modes_;  // For each item that is seen.
};

}  // namespace rastrum
