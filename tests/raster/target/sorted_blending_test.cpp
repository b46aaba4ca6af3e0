// BlendOrder::ByDepth.
#include <doctest/doctest.h>

#include <deque>
#include <numeric>
#include <utility>

#include "raster/trace.h"
#include "tests/raster/support/pipeline_shaders.h"

namespace rastrum::test {
namespace {

constexpr DrawState kSorted{
    .depth = {.write = false}, .blend = kAlphaBlend, .blendOrder = BlendOrder::ByDepth};
constexpr glm::dvec4 kBackdrop(1, 0, 1, 0);

struct Stack {
  glm::ivec2 size;
  Format format = Format::Rgba32f;
  int samples = 1;
  bool isReversed = false;
  std::vector<oracle::Triangle> triangles;

  void record(Frame& frame, std::deque<Triangles>& kept, size_t perDraw) const {
    DrawState state = kSorted;
    if (isReversed) state.depth.compare = Compare::Greater;
    for (size_t first = 0; first < triangles.size(); first += perDraw) {
      Triangles& some = kept.emplace_back();
      for (size_t i = first; i < std::min(first + perDraw, triangles.size()); ++i)
        some.add(triangles[i], size);
      paint(frame, some, state);
    }
  }

  RenderPass pass(Texture& target) const {
    return {.color = {{{.target = target, .clear = kBackdrop}}},
            .depth = {.clear = float(!isReversed)},
            .samples = samples};
  }

  Texture drawn(Renderer& renderer, size_t perDraw) const {
    Texture target({samples == 1 ? TextureType::TwoD : TextureType::Multisample, format, size});
    std::deque<Triangles> kept;
    renderer.render(pass(target), [&](Frame& frame) { record(frame, kept, perDraw); });
    return target;
  }

  // The colour is rounded once for each kMaxSortedLayers, which floats hide. None where two surfaces cross.
  std::optional<oracle::Expected> expected(oracle::Point point) const {
    std::vector<std::pair<double, glm::dvec4>> layers;
    for (const oracle::Triangle& triangle : triangles)
      if (const std::optional<double> depth = triangle.depthAt(point))
        layers.emplace_back(isReversed ? *depth : -*depth, triangle.color);
    for (size_t first = 0; first < layers.size(); first += kMaxSortedLayers)
      std::ranges::stable_sort(
          std::span(layers).subspan(first, std::min<size_t>(kMaxSortedLayers, layers.size() - first)), {},
          [](const auto& layer) { return layer.first; });
    glm::dvec4 color = oracle::ruleOf(format).stored({kBackdrop}).value;
    double last = -INFINITY;
    for (const auto& [depth, source] : layers) {
      if (depth > last && depth < last + 1e-4) return std::nullopt;
      last = depth;
      color = glm::dvec4(glm::dvec3(source) * source.a, source.a) + color * (1 - source.a);
    }
    return oracle::ruleOf(format).stored({color, glm::dvec4(format == Format::Srgb8Alpha8 ? 1.3e-4 : 2e-5)});
  }

  int countWrong(Texture&& target) const {
    int wrong = 0;
    for (int y = 0; y < size.y; ++y)
      for (int x = 0; x < size.x; ++x)
        for (int sample = 0; sample < samples; ++sample)
          if (const auto color = expected(oracle::samplePoint(x, y, samples, sample)))
            wrong += !color->allows(oracle::readPixel(RenderTarget(target).view, x, y, sample));
    return wrong;
  }
};

glm::vec4 randomTint(Random& random, float mostAlpha = 1) {
  return glm::vec4(random.color()) / 255.0F * glm::vec4(1, 1, 1, mostAlpha);
}

// Its surfaces cross if they have a slope, and otherwise each has a depth of its own.
Stack randomStack(Random& random, uint32_t seed, float slope) {
  Stack stack{{random.between(60, 75), random.between(8, 20)},
              std::array{Format::Rgba8, Format::Srgb8Alpha8, Format::Rgba16f, Format::Rgba32f,
                         Format::Rgb565}[seed % 5],
              seed % 2 == 0 ? 1 : 4,
              seed % 4 > 1};
  for (int i = 0; i < 50; ++i) {
    oracle::Triangle triangle{
        randomCorners(random, stack.size, 256 << random.between(1, 6)), {}, randomTint(random)};
    for (float& depth : triangle.depths) depth = 0.4F + float(i * 19 % 50) / 256 + random.real(-slope, slope);
    stack.triangles.push_back(triangle);
  }
  return stack;
}

const std::array<oracle::Point, 3> kEverywhere{{{-256, -256}, {99999, -256}, {-256, 99999}}};

}  // namespace

TEST_CASE(
    "each sample blends crossing surfaces from far to near, in any format and either direction of depth") {
  for (uint32_t seed = 0; seed < seeds(20); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Stack stack = randomStack(random, seed, 0.3F);
    for (Renderer* renderer : everyRenderer())
      CHECK(stack.countWrong(stack.drawn(*renderer, random.between(1, 50))) == 0);
  }
}

TEST_CASE("blending by depth gives the same bytes for any order of triangles and draws") {
  for (uint32_t seed = 0; seed < seeds(20); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Stack stack = randomStack(random, seed, 0);
    const Texture expected = stack.drawn(*everyRenderer()[0], 50);
    for (Renderer* renderer : everyRenderer()) {
      for (int i = 1; i < 50; ++i) std::swap(stack.triangles[i], stack.triangles[random.between(0, i)]);
      const Texture found = stack.drawn(*renderer, random.between(1, 9));
      int wrongRows = 0;
      for (int sample = 0; sample < stack.samples; ++sample)
        for (int y = 0; y < stack.size.y; ++y)
          wrongRows += !std::equal(found.view().at(0, y, sample), found.view().at(stack.size.x, y, sample),
                                   expected.view().at(0, y, sample));
      CHECK(wrongRows == 0);
    }
  }
}

TEST_CASE(
    "any number of layers is sorted, with ties in their order, and past the limit that many at a time") {
  std::vector<int> counts(40);
  std::iota(counts.begin(), counts.end(), 1);
  counts.insert(counts.end(), {kMaxSortedLayers, kMaxSortedLayers + 9});
  Random random(4);
  for (const int count : counts) {
    CAPTURE(count);
    // With slopes, each lane has an order of its own. Without them there are many ties.
    for (const bool hasTies : {false, true}) {
      Stack stack{.size = {4, 4}, .samples = count % 2 == 0 ? 1 : 4};
      for (int i = 0; i < count; ++i) {
        oracle::Triangle triangle{
            {{{-256, -256}, {2560, -256}, {-256, 2560}}}, {}, randomTint(random, 3.0F / float(count + 2))};
        triangle.depths.fill(float(random.between(1, 15)) / 16);
        if (!hasTies && count <= 40)
          triangle.depths = {random.real(0.1F, 0.9F), random.real(0.1F, 0.9F), random.real(0.1F, 0.9F)};
        stack.triangles.push_back(triangle);
      }
      for (Renderer* renderer : everyRenderer()) CHECK(stack.countWrong(stack.drawn(*renderer, 7)) == 0);
    }
  }
}

TEST_CASE("another draw ends a row of sorted ones, also in the tiles that it does not touch") {
  const glm::ivec2 size(130, 4);
  Triangles near, speck, far;
  near.add({kEverywhere, {0.25F, 0.25F, 0.25F}, {1, 0, 0, 1}}, size);
  speck.add({{{{0, 0}, {512, 0}, {0, 512}}}, {0.9F, 0.9F, 0.9F}, {0, 1, 0, 1}}, size);
  far.add({kEverywhere, {0.5F, 0.5F, 0.5F}, {0, 0, 1, 1}}, size);
  for (Renderer* renderer : everyRenderer()) {
    Framebuffer target(size);
    renderer->render(target, {}, [&](Frame& frame) {
      paint(frame, near, kSorted);
      paint(frame, speck, {});
      paint(frame, far, kSorted);
      const trace::PixelHistory history = trace::pixel(frame, {20, 0});
      CHECK((history.color == Rgba8(0, 0, 255, 255) && history.events.back().draw == 2));
    });
    CHECK(target.color() == Image(size, {0, 0, 255, 255}));
  }
}

TEST_CASE(
    "a pixel's history has sorted fragments from far to near, and leads from the clear to the picture") {
  for (uint32_t seed = 0; seed < seeds(8); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Stack stack = randomStack(random, seed, 0.3F);
    stack.format = seed % 8 < 4 ? Format::Rgba8 : Format::Srgb8Alpha8;
    Renderer& renderer = *everyRenderer()[seed % everyRenderer().size()];
    Texture target({.format = stack.format, .size = stack.size});
    std::deque<Triangles> kept;
    std::vector<std::pair<glm::ivec2, trace::PixelHistory>> histories;
    renderer.render(stack.pass(target), [&](Frame& frame) {
      stack.record(frame, kept, 6);
      for (int trial = 0; trial < 25; ++trial) {
        const glm::ivec2 pixel{random.between(0, stack.size.x - 1), random.between(0, stack.size.y - 1)};
        histories.emplace_back(pixel, trace::pixel(frame, pixel));
      }
    });
    const Image picture = target.read<Rgba8>(0, 0, stack.format);
    for (const auto& [pixel, history] : histories) {
      CHECK(history.color == picture(pixel.x, pixel.y));
      CHECK(history.clearColor == Rgba8(kBackdrop * 255.0));
      const auto farFirst = [&](const trace::SampleEvent& event) {
        return stack.isReversed ? event.depth : -event.depth;
      };
      std::vector<trace::SampleEvent> all;
      for (const trace::PixelEvent& event : history.events)
        all.insert(all.end(), event.samples.begin(), event.samples.end());
      // Four samples may each have an order of their own.
      if (stack.samples == 1) CHECK(std::ranges::is_sorted(all, {}, farFirst));
      std::ranges::stable_sort(all, {}, farFirst);
      std::vector<Rgba8> samples(stack.samples, history.clearColor);
      bool joinsUp = true;
      for (const trace::SampleEvent& event : all)
        joinsUp &= std::exchange(samples[event.sample], event.colorAfter) == event.colorBefore;
      CHECK((joinsUp && samples == history.samples));
    }
  }
}

}  // namespace rastrum::test
