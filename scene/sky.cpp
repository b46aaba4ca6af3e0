#include "scene/sky.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

#include "raster/error.h"
#include "raster/thread_pool.h"
#include "scene/image_file.h"
#include "scene/shading/environment.h"

namespace rastrum {
namespace {

constexpr std::array kFaceNames{"pos-x", "neg-x", "pos-y", "neg-y", "pos-z", "neg-z"};

// Any letter case will do. Of several formats, the lossless one is taken.
std::filesystem::path findFace(const std::filesystem::path& folder, const std::string& face) {
  for (const char* extension : {".png", ".jpg", ".jpeg", ".webp"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      const auto sameLetter = [](unsigned char found, char wanted) { return std::tolower(found) == wanted; };
      if (std::ranges::equal(entry.path().filename().string(), face + extension, sameLetter))
        return entry.path();
    }
  }
  throw Error("{}: this sky has no {}.png or {}.jpg", folder.string(), face, face);
}

}  // namespace

Sky loadSky(const std::filesystem::path& path, ThreadPool& threads) {
  Sky sky;
  if (!std::filesystem::is_directory(path)) {
    sky.panorama = loadHdrImage(path);
    return sky;
  }
  threads.forEach(kCubeFaces,
                  [&](size_t face, int) { sky.faces[face] = loadImage(findFace(path, kFaceNames[face])); });
  const int side = sky.faces[0].width();
  for (int face = 0; face < kCubeFaces; ++face) {
    const glm::ivec2 size = sky.faces[face].size();
    if (size != glm::ivec2(side) || side > kMaxCubeSide)
      throw Error("{}: {} is {}x{}, but a sky's faces must be equal squares, at most {} wide", path.string(),
                  kFaceNames[face], size.x, size.y, kMaxCubeSide);
  }
  return sky;
}

CubeTexture displayTexture(const Sky& sky, ThreadPool& threads, float exposure) {
  if (!sky.isPanorama()) return CubeTexture(sky.faces);
  return CubeTexture(dispatch(
      bestSimd(), [&]<Simd target>() { return displayFaces<target>(sky.panorama, exposure, threads); }));
}

}  // namespace rastrum
