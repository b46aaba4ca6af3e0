#include "scene/lessons/media.h"

#include "assets/assets.h"

namespace rastrum {

const CubeTexture& LessonMedia::sky(const Frame& frame) {
  if (!sky_) {
    if (!givenSky_) givenSky_ = Sky{.faces = defaultSky(frame.renderer())};
    sky_ = displayTexture(*givenSky_, frame.renderer().threads());
    givenSky_.reset();
  }
  return *sky_;
}

const Texture2D& LessonMedia::picture(const Frame& frame, bool flipY) {
  if (picture_.empty()) picture_ = testCard(frame.renderer());
  std::optional<Texture2D>& texture = pictures_[flipY];
  if (!texture) texture.emplace(picture_, TextureOptions{.flipY = flipY});
  return *texture;
}

const Texture2D& LessonMedia::flower(const Frame& frame) {
  if (!flower_) flower_.emplace(flowerMask(frame.renderer()));
  return *flower_;
}

}  // namespace rastrum
