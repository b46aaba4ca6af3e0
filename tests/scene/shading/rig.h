// A small scene whose shading has a closed form.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include "raster/renderer.h"
#include "scene/model_painter.h"

namespace rastrum::test {

constexpr double kHalfTurn = std::numbers::pi;
constexpr int kPictureSide = 65;

inline double encodedByte(double linear) {
  return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

// The byte that grey light becomes, by the Khronos PBR Neutral specification.
inline double shownByte(double light) {
  light -= light < 0.08 ? light - 6.25 * light * light : 0.04;
  return encodedByte(light < 0.76 ? light : 1 - 0.24 * 0.24 / (light + 0.24 - 0.76));
}

// The other way, for light from 0.08 to 0.8.
inline double lightOf(Rgba8 pixel) { return std::pow((pixel.r / 255.0 + 0.055) / 1.055, 2.4) + 0.04; }

// A square from -1 to 1 that faces an orthographic camera, under a sky of mean + slope y.
struct Rig {
  explicit Rig(const Material& material, double mean = 0.5, double slope = 0) {
    model.materials = {material};
    model.meshes = {{.primitives = {{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                                     .normals = std::vector(4, glm::vec3(0, 0, 1)),
                                     .uvSets = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}},
                                     .indices = {0, 1, 2, 0, 2, 3},
                                     .bounds = {{-1, -1, 0}, {1, 1, 0}}}}}};
    model.nodes = {{.mesh = 0}};
    sky.panorama = Grid<glm::vec3>({128, 64});
    for (int y = 0; y < 64; ++y)
      std::fill_n(&sky.panorama(0, y), 128,
                  glm::vec3(float(mean + slope * std::cos(kHalfTurn * (y + 0.5) / 64))));
  }

  Primitive& square() { return model.meshes[0].primitives[0]; }

  TextureUse addTexel(uint8_t red, uint8_t green, uint8_t blue) {
    model.images.push_back(
        {.source = {.bytes = {'P', '6', ' ', '1', ' ', '1', ' ', '2', '5', '5', '\n', red, green, blue}}});
    return {.image = int(model.images.size()) - 1};
  }

  // Of the middle of a pixel's column.
  double xOf(int column) const { return (column + 0.5) / side * 4 - 2; }

  Image draw(int samples = 1) {
    model.scenes = {{}};
    for (int node = 0; node < std::ssize(model.nodes); ++node) model.scenes[0].roots.push_back(node);
    settings.sky = std::make_shared<Sky>(sky);
    static Renderer usual;
    Renderer& renderer = ownRenderer != nullptr ? *ownRenderer : usual;
    ModelPainter painter(std::make_shared<Model>(model), settings, renderer.threads(), moment);
    Framebuffer target(glm::ivec2{side}, {.samples = samples});
    const View view{glm::lookAt(centre + towardsEye * 5.0, centre, {0, 1, 0}), lens};
    renderer.render(target, {}, [&](Frame& frame) { painter.draw(frame, view); });
    return target.color();
  }

  Rgba8 middle() { return draw()(kPictureSide / 2, kPictureSide / 2); }
  double errorFrom(double light) { return std::abs(middle().r - shownByte(light)); }

  Model model;
  Sky sky;
  RenderSettings settings;
  Moment moment;
  glm::dvec3 centre{0}, towardsEye{0, 0, 1};
  glm::dmat4 lens = glm::ortho(-2.0, 2.0, -2.0, 2.0, 0.1, 10.0);
  int side = kPictureSide;
  Renderer* ownRenderer = nullptr;
};

constexpr Specular kNoSpecular{.factor = 0};
inline const Material kMatteWhite{.metallic = 0, .doubleSided = true, .specular = kNoSpecular};

// The rig's square, stretched and then turned about the y axis.
inline Node squareAt(glm::dvec3 middle, glm::dvec2 halfSize, double turnDegrees = 0) {
  return {
      .transform = {middle, glm::angleAxis(glm::radians(turnDegrees), glm::dvec3(0, 1, 0)), {halfSize, 1}},
      .mesh = 0};
}

}  // namespace rastrum::test
