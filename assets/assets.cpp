#include "assets/assets.h"

namespace rastrum {
namespace {

constexpr int kSkySide = 768, kTextureSide = 256;

template <class Paint>
Image paintSquare(Renderer& renderer, int side, const Paint& paint) {
  // It is painted once, when it is first wanted, and is no pass of the frame that wants it.
  const ObservedPasses unseen(renderer, nullptr);
  Framebuffer target({side, side});
  renderer.render(target, {}, [&](Frame& frame) {
    dispatch(frame.simd(), [&]<Simd simd>() { paint.template operator()<simd>(frame); });
  });
  return std::move(target.color());
}

}  // namespace

CubeTexture::Faces<Image> defaultSky(Renderer& renderer) {
  CubeTexture::Faces<Image> faces;
  for (int face = 0; face < kCubeFaces; ++face)
    faces[face] =
        paintSquare(renderer, kSkySide, [=]<Simd simd>(Frame& frame) { paintSkyFace<simd>(frame, face); });
  return faces;
}

Image testCard(Renderer& renderer) {
  return paintSquare(renderer, kTextureSide, []<Simd simd>(Frame& frame) { paintTestCard<simd>(frame); });
}

Image flowerMask(Renderer& renderer) {
  return paintSquare(renderer, kTextureSide, []<Simd simd>(Frame& frame) { paintFlowerMask<simd>(frame); });
}

}  // namespace rastrum
