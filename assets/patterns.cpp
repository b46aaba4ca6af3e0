#include "assets/assets.h"
#include "assets/canvas.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// 1 where a signed distance is negative, with an edge about one texel wide.
Float inside(const Float& distance) { return saturate(0.5F - 128 * distance); }

Float boxDistance(const Vec2& place, glm::vec2 centre, glm::vec2 halfSize) {
  const Vec2 beyond = abs(place - centre) - halfSize;
  return max(beyond.x, beyond.y);
}

struct TestCard {
  static Vec3 color(const Vec2& place) {
    const Vec2 cell = floor(place * 4 + 4), share = cell / 7;
    const Vec3 hue = mix(mix(glm::vec3(0.16F, 0.42F, 0.9F), glm::vec3(0.1F, 0.75F, 0.55F), share.x),
                         mix(glm::vec3(0.93F, 0.25F, 0.35F), glm::vec3(1, 0.75F, 0.15F), share.x), share.y);
    const Vec3 chequer = mix(hue, 1, 0.62F * mod(cell.x + cell.y, 2));
    const Float letter = min(boxDistance(place, {-0.25F, 0}, {0.11F, 0.61F}),
                             min(boxDistance(place, {0.06F, 0.5F}, {0.42F, 0.11F}),
                                 boxDistance(place, {-0.04F, 0}, {0.32F, 0.11F})));
    const Vec3 outlined = mix(chequer, 1, inside(letter - 0.04F));
    return mix(outlined, glm::vec3(0.08F, 0.1F, 0.18F), inside(letter));
  }
};

struct FlowerMask {
  static Vec3 color(const Vec2& place) {
    const Float rim = 0.8F + 0.15F * cos(8 * atan(place.y, place.x));
    return Vec3(inside(length(place) - rim));
  }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void paintTestCard<kSimd>(Frame& frame) {
  fillFrame(frame, TestCard{});
}

template <>
void paintFlowerMask<kSimd>(Frame& frame) {
  fillFrame(frame, FlowerMask{});
}

}  // namespace rastrum
