#include "app/inspector/normals.h"

#include <cfloat>
#include <glm/matrix.hpp>

#include "app/inspector/wording.h"
#include "app/rows.h"

namespace rastrum::inspector {
namespace {

// The surface that the picture shows, rebuilt from how far away each pixel is.
class SeenSurface {
 public:
  explicit SeenSurface(const FrameCapture& capture)
      : frame_(capture.frame),
        view_(capture.view()),
        seen_(trace::measure(frame_, trace::Quantity::InverseW)) {
    if (!view_ || !view_->isOrthographic()) return;
    // There w is the same everywhere, and depth is what changes evenly across a triangle.
    const Framebuffer drawn = trace::picture(frame_);
    const Grid<float> depth = drawn.depth().read<float>();
    for (size_t pixel = 0; pixel < depth.pixels().size(); ++pixel)
      seen_.values.pixels()[pixel].x = depth.pixels()[pixel];
  }

  // -1 unless the pixel shows a triangle.
  int drawAt(glm::ivec2 pixel) const {
    if (pixel != glm::clamp(pixel, glm::ivec2(0), frame_.size() - 1)) return -1;
    const int draw = seen_.draws(pixel.x, pixel.y);
    return draw >= 0 && frame_.draws()[draw].corners() == 3 && !isSky(frame_.draws()[draw]) ? draw : -1;
  }

  glm::vec3 normalAt(glm::ivec2 pixel) const {
    if (!view_) return {0, 0, 1};  // A flat lesson lies in the screen.
    const Draw& draw = frame_.draws()[drawAt(pixel)];
    const Rect& viewport = draw.viewport;
    const double value = valueAt(pixel);
    const glm::dvec2 window(pixel.x + 0.5, frame_.size().y - pixel.y - 0.5);
    const glm::dvec2 half = glm::dvec2(viewport.width, viewport.height) / 2.0;
    const glm::dvec2 ndc = (window - glm::dvec2(viewport.x, viewport.y)) / half - 1.0;
    const glm::dvec2 slope = glm::dvec2(slopeAt(pixel, {1, 0}), slopeAt(pixel, {0, -1})) * half;
    // The triangle's plane in clip space. The transpose of a matrix takes a plane back through it.
    const glm::dvec4 plane = view_->isOrthographic()
                                 ? glm::dvec4(hasReversedDepth(draw) ? -slope : slope, -0.5, 0)
                                 : glm::dvec4(-slope, 0, glm::dot(slope, ndc) - value);
    return glm::normalize(glm::dvec3(plane * view_->viewToClip * view_->worldToView));
  }

 private:
  double valueAt(glm::ivec2 pixel) const { return seen_.values(pixel.x, pixel.y).x; }

  // From the side on which the surface goes on straighter, so that an edge does not count as a slope.
  double slopeAt(glm::ivec2 pixel, glm::ivec2 step) const {
    double slope = 0, leastBend = INFINITY;
    for (const int side : {-1, 1}) {
      const glm::ivec2 next = pixel + side * step, beyond = next + side * step;
      if (drawAt(next) != drawAt(pixel)) continue;
      const double rise = valueAt(next) - valueAt(pixel);
      const double bend = drawAt(beyond) < 0 ? FLT_MAX : std::abs(valueAt(beyond) - valueAt(next) - rise);
      if (bend < leastBend) std::tie(leastBend, slope) = std::pair(bend, side * rise);
    }
    return slope;
  }

  const Frame& frame_;
  std::optional<View> view_;
  trace::Measured seen_;
};

}  // namespace

trace::Measured measureNormals(const FrameCapture& capture) {
  trace::Measured normals = trace::measure(capture.frame, trace::Quantity::Named, "unit normal");
  normals.components = 3;
  const SeenSurface surface(capture);
  forEachRow(capture.frame.renderer().threads(), capture.frame.size().y, [&](int y) {
    for (int x = 0; x < capture.frame.size().x; ++x) {
      int& draw = normals.draws(x, y);
      if (draw >= 0) continue;
      draw = surface.drawAt({x, y});
      if (draw >= 0) normals.values(x, y) = {surface.normalAt({x, y}), 0};
    }
  });
  return normals;
}

}  // namespace rastrum::inspector
