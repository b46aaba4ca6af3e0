#include "app/subject/capture_subject.h"
#include "raster/shader.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct PictureShader {
  Sampler2D picture;
  bool isOpaque;

  struct Varyings {
    Vec2 uv;
  };

  Vec4 vertex(const Vec2& uv, Varyings& out) const {
    out.uv = uv;
    return {2 * uv.x - 1, 2 * uv.y - 1, 0, 1};
  }
  Vec4 fragment(const Varyings& in) const {
    const Vec4 color = texture(picture, in.uv);
    return {color.x, color.y, color.z, isOpaque ? Float(1) : color.w};
  }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void showPicture<kSimd>(Frame& frame, const Sampler2D& picture, bool isOpaque, const Rect& viewport) {
  static constexpr std::array<float, 6> kCorners{0, 0, 2, 0, 0, 2};
  frame.draw({.attributes = {Attribute(kCorners, {.components = 2})}}, PictureShader{picture, isOpaque},
             {.viewport = viewport, .depth = kNoDepthTest});
}

}  // namespace rastrum
