#include <doctest/doctest.h>

#include "tests/scene/shading/rig.h"

namespace rastrum::test {
namespace {

constexpr double kLitFromAbove = 0.5 + 0.4 * 2 / 3, kKeyShare = 0.55;

// Seen from straight above, as the key light shines. The near plane hides what is over 0.5 high.
Rig shadowRig(std::vector<Node> squares) {
  Rig rig(kMatteWhite, 0.5, 0.4);
  rig.side = 256;
  rig.lens = glm::ortho(-2.0, 2.0, -2.0, 2.0, 4.5, 10.0);
  rig.settings = {.background = glm::vec4(0), .up = {0, 0, 1}, .shadows = true, .occlusion = 0};
  rig.model.nodes = std::move(squares);
  return rig;
}

// The share of a disc that lies before a line, which is this many radii past its centre.
double shareOfDisc(double radii) {
  const double u = std::clamp(radii, -1.0, 1.0);
  return 0.5 + (std::asin(u) + u * std::sqrt(1 - u * u)) / kHalfTurn;
}

double keyShadowAt(const Image& picture, int column) {
  return (1 - lightOf(picture(column, 128)) / kLitFromAbove) / kKeyShare;
}

// It only gives the ground a level.
const Node kSpeck = squareAt({-1.9, -1.9, 0}, {1e-3, 1e-3});

}  // namespace

TEST_CASE("an edge's penumbra is that of a round light, and widens with the distance") {
  for (const double height : {0.6, 2.0}) {
    CAPTURE(height);
    Rig rig = shadowRig({squareAt({0, 0, 0}, {2, 2}), squareAt({-1, 0, height}, {1, 2})});
    const double radius = height * std::tan(glm::radians(rig.settings.keyLightDegrees / 2.0));
    const Image picture = rig.draw();
    for (int column = 110; column < 146; ++column)
      CHECK(std::abs(keyShadowAt(picture, column) - shareOfDisc(-rig.xOf(column) / radius)) < 0.13);
  }
}

TEST_CASE("on the ground, a rod far thinner than its penumbra still takes its own width of the light") {
  constexpr double kWidth = 0.04, kHeight = 2, kFullAlpha = 0.3 * 255;
  Rig rig = shadowRig({kSpeck, squareAt({0, 0, kHeight}, {kWidth / 2, 2})});
  const double radius = kHeight * std::tan(glm::radians(rig.settings.keyLightDegrees / 2.0));
  const Image picture = rig.draw();
  double width = 0;
  for (int column = 0; column < rig.side; ++column)
    width += picture(column, 128).a / kFullAlpha * 4 / rig.side;
  CHECK(std::abs(width - kWidth) < 0.15 * kWidth);
  CHECK(std::abs(picture(128, 128).a / kFullAlpha - (2 * shareOfDisc(kWidth / 2 / radius) - 1)) < 0.05);
  CHECK(picture(200, 128) == Rgba8(0));
}

TEST_CASE("the ground is darkest where something touches it") {
  const auto alphaBeside = [](double height) {
    Rig rig = shadowRig({kSpeck, squareAt({-1, 0, height}, {1, 2})});
    rig.settings.keyLightDegrees = 0;
    return int(rig.draw()(130, 128).a);
  };
  CHECK(alphaBeside(0.01) > alphaBeside(0.4) + 10);
  CHECK(alphaBeside(0.4) > alphaBeside(3) + 10);
}

TEST_CASE("a blended pane stops its alpha of the light, and glass a part") {
  const auto shadowOf = [](const Material& material) {
    Rig rig = shadowRig({squareAt({0, 0, 0}, {2, 2}), squareAt({0, 0, 1}, {1, 1})});
    rig.model.materials.push_back(material);
    rig.model.meshes.push_back(rig.model.meshes[0]);
    rig.model.meshes[1].primitives[0].material = rig.model.nodes[1].mesh = 1;
    return keyShadowAt(rig.draw(), 128);
  };
  for (const float alpha : {0.25F, 0.7F, 1.0F})
    CHECK(std::abs(shadowOf({.baseColor = {1, 1, 1, alpha}, .alphaMode = AlphaMode::Blend}) - alpha) < 0.03);
  const double glass = shadowOf({.transmission = {.factor = 1}});
  CHECK((glass > 0.1 && glass < 0.5));
}

TEST_CASE("a lamp's shadow ends where the line from it past the caster meets the floor") {
  using enum Light::Kind;
  for (const Light::Kind kind : {Directional, Point, Spot}) {
    CAPTURE(int(kind));
    Rig rig = shadowRig({squareAt({0, 0, 0}, {2, 2}), squareAt({0.5, 0, 0.6}, {0.25, 0.25})});
    rig.model.nodes.push_back({.transform = {.translation = {0, 0, 1.2}}, .light = 0});
    rig.model.lights = {{.kind = kind, .intensity = 2, .outerConeRadians = 1.5F}};
    rig.settings.environmentIntensity = 0;
    const Image picture = rig.draw();
    rig.settings.shadows = false;
    const Image unshadowed = rig.draw();
    const double scale = kind == Directional ? 1 : 2;
    for (int column = 0; column < rig.side; ++column) {
      const double outside = std::abs(rig.xOf(column) - 0.5 * scale) - 0.25 * scale;
      if (outside < -0.04) CHECK(picture(column, 128) == Rgba8(0, 0, 0, 255));
      if (outside > 0.04) CHECK(picture(column, 128) == unshadowed(column, 128));
    }
    CHECK(unshadowed(170, 128).r > 50);
  }
}

TEST_CASE("shadows, occlusion and outlines have the same bytes on every target and thread count") {
  Rig rig = shadowRig({squareAt({0, 0, 0}, {1, 1}), squareAt({0.3, 0.2, 0.2}, {0.5, 0.3}, 35)});
  rig.model.nodes.push_back({.transform = {.translation = {0, 1, 1}}, .light = 0});
  rig.model.lights = {{.kind = Light::Kind::Point}};
  rig.side = 97;
  rig.lens = glm::perspective(0.7, 1.0, 0.1, 10.0);
  rig.settings.occlusion = 1.5F;
  rig.settings.outlines = true;
  const Image usual = rig.draw(4);
  for (const Simd simd : supportedSimd()) {
    Renderer renderer({.threads = 3, .simd = simd});
    rig.ownRenderer = &renderer;
    CHECK(rig.draw(4) == usual);
  }
}

}  // namespace rastrum::test
