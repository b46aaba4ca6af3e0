// From fragments to the picture: tests, blending and masks, on each route that a draw can take.
#include <doctest/doctest.h>

#include <atomic>

#include "tests/raster/support/harness.h"

namespace rastrum::test {
namespace {

BlendFunction randomBlend(Random& random) {
  return {random.upTo(BlendFactor::SourceAlphaSaturate), random.upTo(BlendFactor::SourceAlphaSaturate),
          random.upTo(BlendEquation::Max)};
}

// Mostly opaque draws, so that long deferred runs alternate with the other routes.
DrawState randomState(Random& random, glm::ivec2 size) {
  DrawState state{.cull = random.upTo(Cull::Front), .frontFace = random.upTo(Winding::Clockwise)};
  if (random.oneIn(2)) state.depth = {.compare = random.upTo(Compare::Always), .write = !random.oneIn(4)};
  if (random.oneIn(4))
    state.scissor = Rect{random.between(-9, size.x / 2), random.between(-9, size.y / 2),
                         random.between(0, size.x), random.between(0, size.y)};
  if (random.oneIn(4))
    state.blend = {randomBlend(random), randomBlend(random), glm::vec4(random.color()) / 255.0F};
  if (random.oneIn(8)) state.blend = random.oneIn(2) ? kAlphaBlend : kPremultipliedBlend;
  if (random.oneIn(6))
    state.colorMask = glm::bvec4{random.oneIn(2), random.oneIn(2), random.oneIn(2), random.oneIn(2)};
  if (random.oneIn(12)) state.colorMask = glm::bvec4(false);
  if (random.oneIn(3)) {
    const auto op = [&] { return random.upTo(StencilOp::DecrementWrap); };
    const auto mask = [&] { return random.oneIn(2) ? uint8_t(255) : random.byte(); };
    state.stencil = {
        random.upTo(Compare::Always), uint8_t(random.between(-1, 2)), mask(), mask(), op(), op(), op()};
  }
  return state;
}

struct RandomDraw {
  DrawState state;
  bool discards;
  std::vector<glm::vec4> positions, colors;
};

RandomDraw makeDraw(Random& random, glm::ivec2 size, oracle::Canvas& canvas) {
  RandomDraw made{randomState(random, size), random.oneIn(4)};
  const int reach = 256 << random.between(0, 7), spread = random.oneIn(3) ? 4 : 200;
  for (int count = random.between(1, reach < 2000 ? 300 : 12); count > 0; --count) {
    const oracle::Point centre{256 * (size.x / 2 + random.between(-spread, spread) / 2),
                               256 * (size.y / 2 + random.between(-spread, spread) / 2)};
    oracle::FlatTriangle triangle{.depth = float(random.between(0, 8)) / 8, .color = random.color()};
    for (oracle::Point& corner : triangle.corners) {
      corner = {centre.x + random.between(-reach, reach), centre.y + random.between(-reach, reach)};
      made.positions.push_back(clipAt(corner, size, triangle.depth, float(1 << random.between(0, 3))));
      made.colors.push_back(glm::vec4(&corner == &triangle.corners[2] ? triangle.color : random.color()) /
                            255.0F);
    }
    canvas.draw(triangle, made.state, made.discards);
  }
  return made;
}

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

TEST_CASE("any sequence of draws, with any state, gives the bytes of drawing each fragment in order") {
  for (uint32_t seed = 0; seed < seeds(90); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const glm::ivec2 size{random.between(30, 150), random.between(30, 150)};
    const int samples = seed % 2 == 0 ? 1 : 4;
    const Rgba8 background = random.color();
    const Clear clear{glm::vec4(background) / 255.0F, float(random.between(4, 8)) / 8,
                      uint8_t(random.between(-1, 1))};
    oracle::Canvas canvas(size, samples, background, clear.depth, clear.stencil);
    std::vector<RandomDraw> draws(seed % 3 == 0 ? random.between(1, 4) : 30);
    for (RandomDraw& one : draws) one = makeDraw(random, size, canvas);
    const FramebufferOptions options{.samples = samples, .keepDepth = !random.oneIn(3)};

    for (Renderer* renderer : everyRenderer()) {
      Framebuffer target(size, options);
      renderer->render(target, clear, [&](Frame& frame) {
        for (const RandomDraw& one : draws)
          draw(frame, {.attributes = {one.positions, one.colors}}, {Shows::FlatValue, one.discards},
               one.state);
      });
      CHECK(countDifferences(target.color(), canvas.color()) == 0);
      if (options.keepDepth) CHECK(countDifferences(target.depth().read<float>(), canvas.depth()) == 0);
    }
  }
}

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

}  // namespace rastrum::test
