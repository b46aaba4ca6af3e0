#include "scene/drawing/render_queues.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "raster/thread_pool.h"

namespace rastrum {

void RenderQueues::fill(std::span<const DrawItem> items, const std::function<bool(const DrawItem&)>& isSeen,
                        const glm::dvec3& eye, const glm::dvec3& backward, ThreadPool& threads) {
  constexpr size_t kItemsInJob = 1024;
  modes_.resize(items.size());
  threads.forEach((items.size() + kItemsInJob - 1) / kItemsInJob, [&](size_t job, int) {
    for (size_t index = job * kItemsInJob; index < std::min((job + 1) * kItemsInJob, items.size()); ++index)
      modes_[index] =
          isSeen(items[index]) ? std::optional(items[index].surface->material->alphaMode) : std::nullopt;
  });

  for (auto* const queue : {&opaque, &masked, &blended}) queue->clear();
  for (size_t index = 0; index < items.size(); ++index)
    if (const std::optional<AlphaMode> mode = modes_[index])
      (mode == AlphaMode::Blend  ? blended
       : mode == AlphaMode::Mask ? masked
                                 : opaque)
          .push_back(&items[index]);
  std::ranges::sort(blended, {}, [&](const DrawItem* item) {
    return std::pair(glm::dot(item->centre - eye, backward), item);
  });
}

}  // namespace rastrum
