// The routes that a draw can take all give the same bytes. render_pass_test.cpp holds them against the
// oracle.
#include <doctest/doctest.h>

#include <atomic>

#include "tests/raster/support/harness.h"

namespace rastrum::test {
namespace {

// Every plane of a picture, less the pixels that `discardStripes` drops.
std::vector<float> outsideStripes(const Picture& target) {
  std::vector<float> words;
  for (int y = 0; y < target.size().y; ++y) {
    for (int x = 0; x < target.size().x; ++x) {
      if ((x + target.size().y - 1 - y) % 3 == 0) continue;
      words.push_back(target.depth(x, y));
      for (int i = 0; i < 4; ++i)
        words.insert(words.end(), {float(target.color(x, y)[i]), target.values(x, y)[i]});
    }
  }
  return words;
}

}  // namespace

TEST_CASE("sloped, clipped primitives get the same bytes on the deferred, blended and discarding routes") {
  for (uint32_t seed = 0; seed < seeds(12); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Texture2D texture(random.noise({64, 64}));
    std::vector<glm::vec4> positions(random.between(6, 150)), values(positions.size());
    for (glm::vec4& p : positions)
      p = glm::vec4{random.real(-3, 3), random.real(-3, 3), random.real(-2, 2), random.real(-0.5F, 3)};
    for (glm::vec4& v : values) v = glm::vec4{random.real(0, 1), random.real(0, 1), 0, 0};
    const Topology topology =
        std::array{Topology::Triangles, Topology::LineStrip, Topology::Points}[seed % 3];
    const Shows shows = seed % 4 < 2 ? Shows::Derivatives : Shows::Texture;

    const auto picture = [&](Renderer& renderer, const BlendState& blend, bool discards) {
      const std::array<AttachmentState, 1> first{{{blend}}};
      Picture target({97, 83}, seed % 2 == 0 ? 1 : 4);
      renderer.render(target.pass(), [&](Frame& frame) {
        draw(frame, {.topology = topology, .attributes = {positions, values}},
             {.shows = shows, .discardStripes = discards, .image = texture}, {.attachments = first});
      });
      return outsideStripes(target);
    };
    const std::vector<float> deferred = picture(*everyRenderer()[0], {}, false);
    for (Renderer* renderer : everyRenderer()) {
      CHECK((picture(*renderer, {}, false) == deferred));
      CHECK((picture(*renderer, kAlphaBlend, false) == deferred));
      CHECK((picture(*renderer, {}, true) == deferred));
    }
  }
}

TEST_CASE("tiny primitives get the same bytes when they share quads, in fewer runs of the shader") {
  for (uint32_t seed = 0; seed < seeds(12); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<glm::vec4> positions, values;
    for (int i = 0; i < 3 * 9000; ++i) {
      const glm::vec2 around = i % 6 == 0 ? glm::vec2{random.real(-1, 1), random.real(-1, 1)}
                                          : glm::vec2(positions.back()) / positions.back().w;
      const glm::vec2 offset{random.real(-0.04F, 0.04F), random.real(-0.04F, 0.04F)};
      positions.push_back(glm::vec4(around + offset, random.real(-1, 1), 1) * random.real(1, 3));
      values.push_back(glm::vec4{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1), 1});
    }
    const Topology topology = std::array{Topology::Triangles, Topology::Lines, Topology::Points}[seed % 3];

    std::atomic<int> runs = 0;
    const std::function<void()> count = [&] { ++runs; };
    // The draw in the middle keeps its quads, or is not there.
    const auto picture = [&](Renderer& renderer, bool needsQuads) {
      Picture target({97, 83}, seed % 2 == 0 ? 1 : 4);
      renderer.render(target.pass(), [&](Frame& frame) {
        for (size_t part = 0; part < 3; part += 1 + seed / 6 % 2)
          draw(frame,
               {.topology = topology, .attributes = {positions, values}, .first = 9000 * part, .count = 9000},
               {.shows = Shows::FacingValue, .needsQuads = needsQuads || part == 1, .onFragment = &count});
      });
      return target;
    };
    const Picture expected = picture(*everyRenderer()[0], true);
    const int runsInQuads = runs.exchange(0);
    for (Renderer* renderer : everyRenderer()) {
      const Picture found = picture(*renderer, false);
      CHECK(runs.exchange(0) < runsInQuads);
      CHECK(countDifferences(found.color, expected.color) == 0);
      CHECK(countDifferences(found.values, expected.values) == 0);
    }
  }
}

TEST_CASE("opaque draws that are alike but for their uniforms each keep their own, in a tile to themselves") {
  const std::array<glm::vec4, 3> left{{{-1, -1, 0, 1}, {-0.1F, -1, 0, 1}, {-1, 1, 0, 1}}},
      right{{{0.1F, -1, 0, 1}, {1, -1, 0, 1}, {1, 1, 0, 1}}};
  const Attribute red = Attribute::constant({1, 0, 0, 1});
  for (Renderer* renderer : everyRenderer()) {
    Framebuffer target({128, 64});
    renderer->render(target, {}, [&](Frame& frame) {
      draw(frame, {.attributes = {left, red}}, {.shows = Shows::Value});
      draw(frame, {.attributes = {right, red}}, {.shows = Shows::FacingValue});
    });
    CHECK((colorAt(target.color(), 5, 5) == Rgba8(255)));
    CHECK((colorAt(target.color(), 120, 5) == Rgba8(255, 0, 0, 255)));
  }
}

TEST_CASE("without a clear colour, a frame draws over the last picture") {
  const std::vector<glm::vec2> leftHalf{{0, -9}, {0, 9}, {-9, 0}};
  Random random(2);
  for (Renderer* renderer : everyRenderer()) {
    Framebuffer target({202, 71}, {.samples = 4});
    target.color() = random.noise(target.size());
    Image expected = target.color();
    for (int y = 0; y < 71; ++y)
      for (int x = 0; x < 101; ++x) expected(x, y).g = 255;
    renderer->render(target, {.color = std::nullopt}, [&](Frame& frame) {
      draw(frame, {.attributes = {leftHalf, leftHalf}}, {}, {.colorMask = {false, true, false, false}});
    });
    CHECK(countDifferences(target.color(), expected) == 0);
  }
}

TEST_CASE("a texture, which skips the tiles that are clear already, holds what a plain image does") {
  constexpr glm::ivec2 kSize{200, 130};
  Renderer& renderer = *everyRenderer()[0];
  Random random(1);
  Texture texture({.size = kSize}), other({.size = kSize});
  Image plain = texture.read<Rgba8>();
  for (int step = 0; step < 300; ++step) {
    CAPTURE(step);
    const std::array<glm::vec4, 1> position{{{random.real(-1, 1), random.real(-1, 1), 0, 1}}};
    const glm::dvec4 clear(random.oneIn(8) ? 1 : 0.5);
    const Load load = random.oneIn(4) ? Load::Keep : Load::Clear;
    const auto size = random.oneIn(8) ? std::optional(glm::ivec2(150, 100)) : std::nullopt;
    const bool resolves = random.oneIn(8);
    for (const RenderTarget& target : {RenderTarget(texture), RenderTarget(plain)}) {
      RenderPass pass{.color = {{{.target = target, .load = load, .clear = clear}}}, .size = size};
      if (resolves) pass.color[0] = {.target = other, .store = Store::Discard, .resolve = target};
      renderer.render(pass, [&](Frame& frame) {
        draw(frame, {.topology = Topology::Points, .attributes = {position, position}}, {}, {.pointSize = 9});
      });
    }
    REQUIRE(countDifferences(texture.read<Rgba8>(), plain) == 0);
    if (random.oneIn(8)) texture.write(viewOf(plain = random.noise(kSize)).flipped());
  }
}

}  // namespace rastrum::test
