// A model that scenes and threads share, with what has been prepared to draw it. So its textures are decoded
// once, however many scenes it passes through.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "scene/model.h"
#include "scene/render_settings.h"

namespace rastrum {

struct PreparedModel;

class Asset {
 public:
  explicit Asset(std::shared_ptr<const Model> model) : model_(std::move(model)) {}
  explicit Asset(Model model) : Asset(std::make_shared<const Model>(std::move(model))) {}

  const Model& model() const { return *model_; }

  // For the painter. Any thread may call it.
  std::shared_ptr<const PreparedModel> prepared(const RenderSettings& settings, ThreadPool& threads) const;

 private:
  std::shared_ptr<const Model> model_;
  mutable std::mutex mutex_;
  mutable std::vector<std::shared_ptr<const PreparedModel>> prepared_;  // The oldest comes first.
};

}  // namespace rastrum
