// A scene as a distant light sees it: one map of all of it, and finer ones of what is near a camera that sees
// only a part (cascaded shadow maps).
#pragma once

#include <deque>

#include "scene/shadows/casters.h"

namespace rastrum {

class ShadowMap {
 public:
  // Draws the map of the whole pose, which serves every view of it. The light is so many degrees wide.
  void draw(const Casters& casters, const glm::dvec3& towardsLight, double widthDegrees);

  // Draws the finer maps, for the scene and the ground. The result lasts until the frame has been rendered,
  // or the next call.
  const Shadows* seenFrom(const Casters& casters, const View& view, const Bounds& ground, Frame& frame);

 private:
  struct Square {
    Cascade seenFrom(const glm::dvec3& eye) const;

    Texture depth{{.format = Format::Depth, .size = glm::ivec2(Shadows::kMapSide)}};
    Texture outline{
        {.format = Format::Rgba15, .size = glm::ivec2(Shadows::kMapSide), .levels = Shadows::kOutlineLevels}};
    View view;
    double halfSide = 0;
  };

  void draw(Square& square, const Casters& casters, const glm::dvec2& middle, double halfSide) const;

  glm::dmat3 lightAxes_{1};  // As a camera's.
  double spread_ = 0;
  double radius_ = 0;  // Of a sphere around the scene.
  bool hasGlass_ = false;
  Square whole_;
  std::deque<Square> finer_;
};

}  // namespace rastrum
