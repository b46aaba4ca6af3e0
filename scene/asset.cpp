#include "scene/asset.h"

#include "scene/drawing/prepared_model.h"

namespace rastrum {

std::shared_ptr<const PreparedModel> Asset::prepared(const RenderSettings& settings,
                                                     ThreadPool& threads) const {
  constexpr size_t kMostKept = 8;
  const std::scoped_lock lock(mutex_);
  for (const auto& prepared : prepared_)
    if (prepared->suits(settings)) return prepared;
  if (prepared_.size() == kMostKept) prepared_.erase(prepared_.begin());
  return prepared_.emplace_back(std::make_shared<PreparedModel>(model_, settings, threads));
}

}  // namespace rastrum
