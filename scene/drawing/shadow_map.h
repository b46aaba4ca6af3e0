// The model as the key light sees it: one map of all of it, and finer ones of what is near a camera that sees
// only a part (cascaded shadow maps).
#pragma once

#include <deque>

#include "raster/renderer.h"
#include "scene/shading/pass_uniforms.h"

namespace rastrum {

class ShadowMap {
 public:
  // Draws the map of the whole pose, which serves every view of it. Both must outlast this.
  ShadowMap(const PreparedSettings& prepared, const DrawList& drawList, Renderer& renderer);

  // Draws the finer maps. The result lasts until the frame has been rendered, or the next call.
  const Shadows* seenFrom(const View& view, Frame& frame);

 private:
  struct Square {
    Cascade seenFrom(const glm::dvec3& eye) const;

    Texture depth{{.format = Format::Depth, .size = glm::ivec2(Shadows::kMapSide)}};
    Texture outline{{.size = glm::ivec2(Shadows::kMapSide), .levels = Shadows::kSoftLevel + 1}};
    View view;
    double halfSide = 0;
  };

  void draw(Square& square, const glm::dvec2& middle, double halfSide, Renderer& renderer) const;

  const PreparedSettings& prepared_;
  const DrawList& drawList_;
  glm::dmat3 lightAxes_;  // As a camera's.
  double radius_;         // Of a sphere around the model.
  std::array<glm::dvec3, 4> ground_;
  Square whole_;
  std::deque<Square> finer_;
};

}  // namespace rastrum
