// What a fragment shader receives: varyings and built-in variables, also from clipped primitives.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

#include "tests/raster/support/harness.h"

namespace rastrum::test {
namespace {

// Whether the picture at a pixel is what a ray finds somewhere within 1/100 of a pixel of its centre,
// which allows for the snapping of vertices.
bool matchesRays(const Picture& target, const std::array<glm::vec4, 3>& corners, int x, int y) {
  glm::dvec4 low(INFINITY), high(-INFINITY);
  int hits = 0;
  for (int nudge = 0; nudge < 4; ++nudge) {
    const glm::dvec2 at = glm::dvec2(x + (nudge & 1 ? 0.49 : 0.51), y + (nudge & 2 ? 0.49 : 0.51)) * 2.0 /
                              glm::dvec2(target.size()) -
                          1.0;
    const oracle::Hit hit = oracle::castRay(corners, at.x, at.y);
    const glm::dvec4 found(hit.weights[0], hit.weights[1], hit.weights[2],
                           hit.clipPosition.z / hit.clipPosition.w / 2 + 0.5);
    low = glm::min(low, found - 2e-5);
    high = glm::max(high, found + 2e-5);
    hits += hit.visible;
  }
  if (colorAt(target.color, x, y).r == 0) return hits < 4;
  const glm::vec4 value = vectorAt(target, x, y);
  const glm::dvec4 drawn(value.x, value.y, value.z, target.depth(x, target.size().y - 1 - y));
  return hits > 0 && value.w == 7 && (hits < 4 || glm::clamp(drawn, low, high) == drawn);
}

}  // namespace

TEST_CASE("clipping and perspective-correct interpolation agree with rays cast in clip space") {
  const glm::ivec2 size(90, 70);
  int drawnPixels = 0;
  for (uint32_t seed = 0; seed < seeds(150); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    // A perspective camera with near = 1 and far = 9. Corners lie on every side of it, the eye's back too.
    const float spread = std::pow(10.0F, random.real(0.3F, 3.5F));
    std::array<glm::vec4, 3> corners;
    for (glm::vec4& corner : corners) {
      const float w = random.real(-4, 13);
      corner = glm::vec4{random.real(-spread, spread), random.real(-spread, spread), 1.25F * w - 2.25F, w};
    }
    for (Renderer* renderer : everyRenderer()) {
      const Picture target = drawOne(*renderer, size, {.attributes = {corners, kCornerValues}}, {},
                                     {.depth = {.compare = Compare::Always}});
      int wrong = 0;
      for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
          wrong += !matchesRays(target, corners, x, y);
          drawnPixels += colorAt(target.color, x, y).r != 0;
        }
      }
      CHECK(wrong == 0);
    }
  }
  CHECK(drawnPixels > 100000);
}

TEST_CASE("a varying stays true over 10 km of ground in two triangles, with the near plane at a micrometre") {
  const glm::ivec2 size(64, 48);
  const std::array<glm::vec4, 4> ground{
      {{-5000, 0, -5000, 1}, {5000, 0, -5000, 1}, {5000, 0, 5000, 1}, {-5000, 0, 5000, 1}}};
  for (uint32_t seed = 0; seed < seeds(500); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    // From above the diagonal. Depth is reversed, and has no far plane.
    const float yaw = random.real(0, 6.3F), aside = random.real(-0.5F, 0.5F);
    const glm::vec3 eye(aside, 1.5F, 0), ahead(std::cos(yaw), random.real(-0.4F, 0.1F), std::sin(yaw));
    const glm::mat4 view = glm::lookAt(eye, eye + ahead, glm::vec3(0, 1, 0));
    std::vector<uint32_t> indices{0, 1, 2, 0, 2, 3};
    for (const auto first : {indices.begin(), indices.begin() + 3})
      std::rotate(first, first + random.between(0, 2), first + 3);
    std::array<glm::vec4, 4> corners;
    for (int i = 0; i < 4; ++i)
      corners[i] = {glm::vec2(view * ground[i]) * glm::vec2(1.35F, 2.4F), 1e-6F, -(view * ground[i]).z};

    const Picture target = drawOne(*everyRenderer()[seed % everyRenderer().size()], size,
                                   {Topology::Triangles, {corners, ground}, indices}, {},
                                   {.clipDepth = ClipDepth::ZeroToW, .depth = {Compare::Greater}}, 0);
    double worst = 0;
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) {
        const oracle::Hit hit = oracle::castRay({corners[0], corners[1], corners[2]},
                                                (2 * x + 1.0) / size.x - 1, (2 * y + 1.0) / size.y - 1);
        // Farther off, the snapping of vertices is itself too much.
        if (!(hit.clipPosition.w > 0 && hit.clipPosition.w < 300)) continue;
        glm::dvec4 place(0);
        for (int i = 0; i < 3; ++i) place += hit.weights[i] * glm::dvec4(ground[i]);
        worst = std::max(worst, largestDifference(vectorAt(target, x, y), place) / hit.clipPosition.w);
      }
    }
    CHECK(worst < 0.015);
  }
}

TEST_CASE(
    "under depth clamp, a triangle is drawn wherever it is before the eye, at a depth held to the range") {
  const glm::ivec2 size(48, 40);
  for (uint32_t seed = 0; seed < seeds(40); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::array<glm::vec4, 3> corners;
    for (glm::vec4& corner : corners) {
      const float w = random.real(-6, 16);
      corner = glm::vec4{random.real(-6, 6), random.real(-6, 6), 1.25F * w - 2.25F, w};
    }
    const DepthRange range = seed % 2 == 0 ? DepthRange{} : DepthRange{0.75F, 0.25F};
    const Picture target = drawOne(*everyRenderer()[seed / 2 % everyRenderer().size()], size,
                                   {.attributes = {corners, kCornerValues}}, {},
                                   {.depthClamp = true, .depthRange = range, .depth = {Compare::Always}});
    int wrong = 0;
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) {
        const oracle::Hit hit =
            oracle::castRay(corners, (2 * x + 1.0) / size.x - 1, (2 * y + 1.0) / size.y - 1);
        const double inside = std::ranges::min(hit.weights), w = hit.clipPosition.w;
        if (std::abs(inside) < 0.01) continue;
        const bool isSeen = inside > 0 && w > 0;
        const double depth =
            std::lerp(range.near, range.far, std::clamp(hit.clipPosition.z / w / 2 + 0.5, 0.0, 1.0));
        wrong += (colorAt(target.color, x, y).r != 0) != isSeen ||
                 (isSeen && std::abs(target.depth(x, size.y - 1 - y) - depth) > 0.005);
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE(
    "affine interpolation ignores w, and the built-in variables and derivatives follow their formulas") {
  // Window corners (0, 0), (64, 0) and (0, 64), with w = 1, 2 and 4 and depth 0, 0.5 and 1.
  const std::vector<glm::vec4> corners{{-1, -1, -1, 1}, {2, -2, 0, 2}, {-4, 4, 4, 4}};
  const Geometry triangle{.attributes = {corners, kCornerValues}};
  const float b = 10.5F / 64, c = 20.5F / 64, a = 1 - b - c;
  for (Renderer* renderer : everyRenderer()) {
    const auto at = [&](Shows shows, const DrawState& state = {.interpolation = Interpolation::Affine}) {
      return vectorAt(drawOne(*renderer, {64, 64}, triangle, {shows}, state), 10, 20);
    };
    CHECK(glm::distance(at(Shows::Value), glm::vec4(a, b, c, 7)) < 1e-6F);
    CHECK(glm::distance(at(Shows::Derivatives), glm::vec4(-1, -1, 1, 0) / 64.0F) < 1e-6F);
    CHECK(glm::distance(at(Shows::Coord), glm::vec4(10.5F, 20.5F, b / 2 + c, a + b / 2 + c / 4)) < 1e-6F);
    CHECK(at(Shows::PointCoordAndFacing).z == 1);
    CHECK(at(Shows::PointCoordAndFacing, {.frontFace = Winding::Clockwise}).z == 0);
  }
}

TEST_CASE("a line that crosses the near plane is cut there, and interpolates in perspective") {
  // x = 2, y = 1/64 w, from w = 4 to behind the eye, with the near plane at w = 2.5.
  const std::vector<glm::vec4> ends{{2, 4 / 64.0F, -1, 4}, {2, -4 / 64.0F, -9, -4}};
  for (Renderer* renderer : everyRenderer()) {
    const Picture target =
        drawOne(*renderer, {64, 64}, {.topology = Topology::Lines, .attributes = {ends, kCornerValues}}, {});
    for (int x = 0; x < 64; ++x) {
      const float w = 2 / ((float(x) + 0.5F) / 32 - 1);
      REQUIRE((colorAt(target.color, x, 32).r != 0) == (x >= 48 && x < 57));
      if (x >= 48 && x < 57) CHECK(vectorAt(target, x, 32).y == doctest::Approx((4 - w) / 8).epsilon(1e-3));
    }
  }
}

TEST_CASE("a multisampled line takes its values from the nearest point of its centre line") {
  // OpenGL 4.6, equation 14.5, from (8, 8) to (56, 40).
  const std::vector<glm::vec4> ends{{-0.75F, -0.75F, -1, 1}, {0.75F, 0.25F, 1, 1}};
  const auto share = [](glm::vec2 at) {
    return glm::dot(at - 8.0F, glm::vec2(48, 32)) / (48 * 48 + 32 * 32);
  };
  for (Renderer* renderer : everyRenderer()) {
    Picture target({64, 64}, 4);
    renderer->render(target.pass(), [&](Frame& frame) {
      draw(frame, {.topology = Topology::Lines, .attributes = {ends, kCornerValues}}, {}, {.lineWidth = 20});
    });
    for (const glm::ivec2 pixel : {glm::ivec2(30, 30), glm::ivec2(30, 15), glm::ivec2(45, 36)}) {
      CHECK(vectorAt(target, pixel.x, pixel.y).y == doctest::Approx(share(glm::vec2(pixel) + 0.5F)));
      CHECK(target.depth(pixel.x, 63 - pixel.y) ==
            doctest::Approx(share(glm::vec2(pixel) + glm::vec2(3, 1) / 8.0F)));
    }
  }
}

TEST_CASE("a flat varying keeps the last vertex's value even when that vertex is clipped away") {
  const std::vector<glm::vec3> corners{{-4, -2, 0}, {4, -2, 0}, {0, 4, -1.5F}};
  for (Renderer* renderer : everyRenderer())
    CHECK(drawOne(*renderer, {20, 20}, {.attributes = {corners, kCornerValues}}, {Shows::FlatValue}).color ==
          Image({20, 20}, {0, 0, 255, 255}));
}

TEST_CASE("a shader sets each point's size, and pointCoord runs from its top left") {
  const std::vector<glm::vec4> centres{{-0.5F, 0, 0, 1}, {0.5F, 0, 0, 1}}, sizes{{0, 0, 0, 4}, {0, 0, 0, 16}};
  for (Renderer* renderer : everyRenderer()) {
    const Picture target =
        drawOne(*renderer, {64, 64}, {.topology = Topology::Points, .attributes = {centres, sizes}},
                {.shows = Shows::PointCoordAndFacing, .sizeFromValue = true});
    CHECK(std::ranges::count(target.color.pixels(), Rgba8(255)) == 4 * 4 + 16 * 16);
    CHECK(vectorAt(target, 14, 33) == glm::vec4(0.125F, 0.125F, 1, 0));
    CHECK(vectorAt(target, 55, 24) == glm::vec4(15.5F / 16, 15.5F / 16, 1, 0));
  }
}

}  // namespace rastrum::test
