#include "scene/drawing/draw_list.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <utility>

#include "scene/drawing/posed_model.h"
#include "scene/drawing/stray_vertices.h"
#include "scene/shading/punctual_lights.h"

namespace rastrum {

// Each plane is w plus or minus one coordinate (Gribb and Hartmann, 2001). The sides stand a little outside,
// for points and lines that reach in.
Frustum::Frustum(const glm::dmat4& worldToClip) {
  const glm::dmat4 rows = glm::transpose(worldToClip);
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec4 limit = rows[3] * (axis < 2 ? 1.02 : 1.0);
    planes_[2 * axis] = limit + rows[axis];
    planes_[2 * axis + 1] = limit - rows[axis];
  }
}

bool Frustum::misses(const DrawItem& item) const {
  for (const glm::dvec4& plane : planes_) {
    const glm::dvec3 normal(plane);
    if (glm::dot(normal, item.centre) + plane.w + glm::dot(glm::abs(normal), item.halfSize) < 0) return true;
  }
  return false;
}

void DrawList::update(const Scene& scene, ThreadPool& threads) {
  items = {};
  gathered_.clear();
  sources.clear();
  lights.clear();
  bounds = framedBounds = {};

  // Those that the loop does not take back have left the scene.
  auto previous = std::exchange(models, {});
  std::map<int, std::shared_ptr<PosedModel>> current;
  for (const auto& [id, object] : scene.objects) {
    if (!object.visible) continue;
    auto& model = current[id] = std::move(previous[id]);
    if (!model) model = std::make_shared<PosedModel>();
    model->update(object, scene.settings, threads);
    if (metersLights(scene.settings) && !model->autoExposure)
      model->autoExposure = autoExposure(object, scene.settings, threads);
  }
  models = std::move(current);
  gather(scene);
}

void DrawList::gather(const Scene& scene) {
  for (const auto& [id, model] : models) {
    if (models.size() > 1) gathered_.insert(gathered_.end(), model->items.begin(), model->items.end());
    for (const SurfaceSource& source : model->sources) sources.emplace_back(source).object = id;
    model->addLightsTo(lights, metersLights(scene.settings) ? *model->autoExposure : 1);
    bounds.include(model->bounds);
  }
  for (size_t place = 0; place < gathered_.size(); ++place) gathered_[place].id = int(place);
  items = models.size() == 1 ? models.begin()->second->items : gathered_;
  for (const auto& [light, pose] : scene.lights)
    lights.push_back({light, pose[3], glm::normalize(-glm::dvec3(pose[2]))});
  framedBounds = boundsWithoutStrays(items, bounds);
}

}  // namespace rastrum
