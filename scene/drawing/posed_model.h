// One object of a scene at one moment: its surfaces, deformed and placed in the world.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "scene/drawing/draw_list.h"
#include "scene/posing/deform.h"

namespace rastrum {

class PosedModel {
 public:
  // Does nothing if nothing that matters has changed.
  void update(const SceneObject& object, const RenderSettings& settings, ThreadPool& threads);

  // Its own lights, with their intensities multiplied by `scale`.
  void addLightsTo(std::vector<WorldLight>& lights, float scale) const;

  std::shared_ptr<const PreparedModel> prepared;
  Pose pose;
  std::vector<DrawItem> items;
  std::vector<SurfaceSource> sources;  // Of each item.
  Bounds bounds;                       // What worldBounds() gives for the pose.
  std::optional<float> autoExposure;   // For the caller to keep. An update drops it if it may be wrong.

 private:
  struct Deformed {
    DeformedVertices vertices;
    Geometry geometry;
  };
  struct ChangedMaterial {
    Material material;
    MaterialMaps maps;
  };

  void deformAll(ThreadPool& threads);
  const Surface& withChangedMaterial(const SceneObject& object, const Surface& surface);
  void placeItems(const SceneObject& object, ThreadPool& threads);

  SceneObject object_;
  std::shared_ptr<const PreparedModel> replacement_;  // Of SceneObject::material.
  std::deque<Deformed> deformed_;
  // In place of the prepared ones, where an animation or the object changes a material.
  std::map<int, ChangedMaterial> changedMaterials_;
  std::map<const Surface*, Surface> changedSurfaces_;
};

}  // namespace rastrum
