#pragma once

#include <array>
#include <optional>

#include "raster/frame.h"
#include "scene/sky.h"

namespace rastrum {

// The pictures that lessons draw with: the user's own, or else built-in ones, made when first asked for.
class LessonMedia {
 public:
  explicit LessonMedia(std::optional<Sky> sky = {}, Image picture = {})
      : givenSky_(std::move(sky)), picture_(std::move(picture)) {}

  const CubeTexture& sky(const Frame& frame);
  const Texture2D& picture(const Frame& frame, bool flipY = false);
  const Texture2D& flower(const Frame& frame);

 private:
  std::optional<Sky> givenSky_;
  Image picture_;
  std::optional<CubeTexture> sky_;
  std::array<std::optional<Texture2D>, 2> pictures_;
  std::optional<Texture2D> flower_;
};

}  // namespace rastrum
