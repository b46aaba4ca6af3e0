#pragma once

#include <filesystem>
#include <glm/vec3.hpp>

#include "raster/image.h"
#include "raster/texture.h"

namespace rastrum {

class ThreadPool;

// What surrounds a scene: either six faces, or a panorama of linear light.
struct Sky {
  CubeTexture::Faces<Image> faces;
  Grid<glm::vec3> panorama;

  bool isPanorama() const { return !panorama.empty(); }
};

// `path` is a Radiance .hdr panorama, or a folder with the images pos-x, neg-x, pos-y, neg-y, pos-z and neg-z
// in OpenGL's cube-map orientation.
Sky loadSky(const std::filesystem::path& path, ThreadPool& threads);

// The sky as a screen shows it, for shaders that compute on stored values. Only a panorama needs `exposure`.
CubeTexture displayTexture(const Sky& sky, ThreadPool& threads, float exposure = 1);

}  // namespace rastrum
