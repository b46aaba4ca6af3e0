#include <doctest/doctest.h>

#include "tests/scene/shading/rig.h"

namespace rastrum::test {
namespace {

constexpr double kEvenLight = 0.7;

// Occlusion reaches 0.56 units in it.
Rig occlusionRig(std::vector<Node> squares) {
  Rig rig(kMatteWhite, kEvenLight);
  rig.side = 256;
  rig.settings.occlusion = 0.5F;
  rig.model.nodes = std::move(squares);
  return rig;
}

double openShareAt(const Image& picture, int column) { return lightOf(picture(column, 128)) / kEvenLight; }

}  // namespace

TEST_CASE("the bottom of a groove gets sin^2 of half its angle") {
  for (const double degrees : {90.0, 120.0, 150.0}) {
    CAPTURE(degrees);
    const double half = glm::radians(degrees / 2);
    Rig rig = occlusionRig({squareAt({-std::sin(half), 0, std::cos(half)}, {1, 3}, 90 - degrees / 2),
                            squareAt({std::sin(half), 0, std::cos(half)}, {1, 3}, degrees / 2 - 90)});
    for (const glm::dmat4& lens : {rig.lens, glm::perspective(0.8, 1.0, 0.1, 10.0)}) {
      rig.lens = lens;
      CHECK(std::abs(openShareAt(rig.draw(), 128) - std::pow(std::sin(half), 2)) < 0.1);
    }
  }
}

TEST_CASE("a step hides its form factor from the floor beside it, and nothing from its own top") {
  constexpr double kHeight = 0.12;
  Rig rig = occlusionRig({squareAt({0, 0, 0}, {3, 3}), squareAt({-2, 0, kHeight}, {2, 3})});
  const Image picture = rig.draw();
  for (const int column : {132, 136, 144, 160, 200}) {
    const double x = rig.xOf(column), hidden = (1 - x / std::hypot(x, kHeight)) / 2;
    CHECK(std::abs(openShareAt(picture, column) - (1 - hidden)) < 0.07);
  }
  CHECK(std::abs(picture(127, 128).r - shownByte(kEvenLight)) < 1);
  for (int row = 0; row < rig.side; ++row) CHECK(std::abs(picture(136, row).r - picture(136, 128).r) <= 1);

  rig.settings.occlusion = 1;
  CHECK(openShareAt(rig.draw(), 136) ==
        doctest::Approx(std::pow(openShareAt(picture, 136), 2)).epsilon(0.02));
}

TEST_CASE("a plane of any slant and normals hides nothing from itself, and what is far leaves no halo") {
  for (const double degrees : {0.0, 40.0, 75.0}) {
    Rig rig = occlusionRig({squareAt({0, 0, 0}, {2, 2}, degrees), squareAt({0, 0, 3}, {0.2, 0.2})});
    rig.lens = glm::perspective(0.8, 1.0, 0.1, 10.0);
    rig.square().normals[0] = {-0.6F, 0, 0.8F};
    const Image picture = rig.draw(4);
    rig.settings.occlusion = 0;
    CHECK(picture == rig.draw(4));
  }
}

TEST_CASE("an occluder still counts when it has left the view") {
  Rig rig = occlusionRig({squareAt({0, 0, 0}, {5, 3}), squareAt({-2, 0, 0.2}, {2, 3})});
  const Rgba8 inView = rig.draw()(134, 128);
  rig.centre.x = 130 * (4.0 / 256);
  CHECK(inView.r < shownByte(kEvenLight) - 10);
  CHECK(rig.draw()(4, 128) == inView);
}

}  // namespace rastrum::test
