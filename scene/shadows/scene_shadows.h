// All the maps that tell where a scene keeps light from itself. Those that do not depend on the view are
// drawn once for each pose.
#pragma once

#include <deque>

#include "scene/shadows/ambient_occlusion.h"
#include "scene/shadows/ground.h"
#include "scene/shadows/shadow_map.h"

namespace rastrum {

// So many of the scene's lamps cast shadows: the first ones.
constexpr size_t kMostShadowedLamps = 16;

class SceneShadows {
 public:
  // For when anything in the scene or its settings has changed.
  void forgetPose() { isStale_ = true; }

  // Draws what the settings ask for, and points the pass and its lamps at it.
  void cast(Frame& frame, const DrawList& drawList, const View& view, PassUniforms& pass,
            std::span<PunctualLight> lamps);

 private:
  void castFromKeyLight(Frame& frame, const Casters& casters, const View& view, PassUniforms& pass);
  void castFromLamps(Frame& frame, const Casters& casters, const View& view, std::span<PunctualLight> lamps);

  bool isStale_ = true;
  AmbientOcclusion occlusion_;
  GroundShadow ground_;
  std::deque<ShadowMap> distant_;  // The key light's comes first.
  std::deque<Texture> cubes_;
};

}  // namespace rastrum
