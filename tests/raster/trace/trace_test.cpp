// A trace tells what the pipeline really did.
#include "raster/trace.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "tests/raster/support/harness.h"

namespace rastrum::test {
namespace {

using doctest::Approx;
using trace::Fate;
using trace::Outcome;
using Kind = trace::PixelEvent::Kind;

template <class Record>
void inspectFrame(glm::ivec2 size, const Record& record) {
  for (Renderer* renderer : everyRenderer()) {
    Framebuffer target(size);
    renderer->inspect(target, {}, record);
  }
}

// Triangles that cover the picture, one for each (depth, winding).
std::vector<glm::vec3> layers(std::initializer_list<std::pair<float, float>> list) {
  std::vector<glm::vec3> corners;
  for (const auto& [z, winding] : list)
    corners.insert(corners.end(), {{-4 * winding, -2, z}, {4 * winding, -2, z}, {0, 4, z}});
  return corners;
}

}  // namespace

TEST_CASE(
    "a pixel's history ends in the colour that was rendered, with blending, samples, lines and clipping") {
  for (uint32_t seed = 0; seed < seeds(6); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<glm::vec4> positions(240), colors(240);
    for (glm::vec4& p : positions)
      p = glm::vec4{random.real(-2, 2), random.real(-2, 2), random.real(-2, 2), random.real(-0.3F, 2)};
    for (glm::vec4& color : colors) color = glm::vec4(random.color()) / 255.0F;
    const auto paint = [&](Frame& frame) {
      for (size_t part = 0; part < 8; ++part)
        draw(frame,
             {part % 3 == 2 ? Topology::Lines : Topology::Triangles, {positions, colors}, {}, 30 * part, 30},
             {Shows::FlatValue, part == 4},
             {.cull = Cull(part % 3),
              .lineWidth = 3,
              .stencil = {.onPass = StencilOp(part == 6)},
              .blend = part % 2 == 1 ? kAlphaBlend : BlendState{}});
    };
    Renderer& renderer = *everyRenderer()[seed % everyRenderer().size()];
    Framebuffer target({90, 75}, {.samples = seed % 2 == 0 ? 1 : 4});
    renderer.render(target, {}, paint);
    renderer.inspect(target, {}, [&](Frame& frame) {
      paint(frame);
      CHECK(trace::picture(frame).color() == target.color());
      for (int trial = 0; trial < 60; ++trial) {
        const glm::ivec2 pixel{random.between(0, 89), random.between(0, 74)};
        const trace::PixelHistory history = trace::pixel(frame, pixel);
        CHECK(history.color == target.color()(pixel.x, pixel.y));
        // The events alone lead from the clear colour to the samples.
        std::vector<Rgba8> samples(history.samples.size(), history.clearColor);
        bool joinsUp = true;
        for (const trace::PixelEvent& event : history.events)
          for (const trace::SampleEvent& sample : event.samples)
            joinsUp &= std::exchange(samples[sample.sample], sample.colorAfter) == sample.colorBefore;
        CHECK((joinsUp && samples == history.samples));
      }
    });
  }
}

TEST_CASE("a pixel's history says why each primitive did or did not colour it") {
  std::vector<glm::vec3> positions = layers({{0.5F, 1}, {0, -1}, {-2, 1}, {0, 1}, {0.25F, 1}, {2, 1}});
  positions.insert(positions.end(), {{-1, 1, 0}, {1, -0.5F, 0}, {1, 1, 0}});
  inspectFrame({8, 8}, [&](Frame& frame) {
    draw(frame, {.attributes = {positions, positions}}, {}, {.cull = Cull::Back});
    const auto events = trace::pixel(frame, {1, 4}).events;
    REQUIRE(events.size() == 7);
    CHECK((events[0].samples.at(0).outcome == Outcome::Passed && !events[0].isVisible));
    CHECK(events[1].kind == Kind::Culled);
    CHECK((events[2].kind == Kind::Clipped && events[2].plane == ClipPlane::Near));
    CHECK((events[3].isVisible && events[3].samples.at(0).depthBefore == 0.75F));
    CHECK(events[4].samples.at(0).outcome == Outcome::FailedDepth);
    CHECK((events[5].kind == Kind::Clipped && events[5].plane == ClipPlane::Far));
    CHECK(events[6].kind == Kind::Missed);
    CHECK(events[3].varyings.at(0).name == "value");
    CHECK(events[3].named.at(0).name == "result");
    CHECK(events[3].named[0].value.x == Approx(1.5 / 4 - 1));
    CHECK_THROWS_WITH(trace::pixel(frame, {8, 0}), "pixel 8,0 is outside the 8x8 picture");

    const trace::GeometryCounts counts = trace::countGeometry(frame)[0];
    CHECK(counts.fates == std::array<uint64_t, trace::kFates>{0, 1, 1, 0, 0, 0, 1, 0, 4});
    CHECK(trace::outlines(frame, 0, 100).at(1).fate == Fate::FacesAway);
    CHECK(trace::outlines(frame, 0, 3).at(2).number == 6);
    const trace::SampleCounts samples = trace::countSamples(frame, {}, {0, 3, 0, 4});
    CHECK(samples.ofDraws[0] == std::array<uint64_t, trace::kOutcomes>{0, 0, 64, 64});
    CHECK(trace::picture(frame, {.lastDraw = 0, .lastPrimitive = 2}).depth().read<float>()(0, 0) == 0.75F);
  });
}

TEST_CASE("a primitive's trace has the clipper's new vertices, and each piece's area, tiles and edges") {
  const std::vector<glm::vec3> positions{{-1, -1, 0}, {1, -1, 0}, {-1, 1, -4}};
  inspectFrame({128, 128}, [&](Frame& frame) {
    draw(frame, {.attributes = {positions, positions}});
    const trace::Primitive found = trace::primitive(frame, 0, 0);
    CHECK(found.vertices.at(2).outsidePlanes == 1U << int(ClipPlane::Near));
    REQUIRE((found.wasClipped && found.polygon.size() == 4 && found.pieces.size() == 2));
    CHECK((found.polygon[2].isNew && found.polygon[2].t == 0.25));
    CHECK(found.polygon[3].t == 0.25);  // This edge runs inwards, and is still measured from its inside end.
    CHECK(found.pieces[0].signedArea + found.pieces[1].signedArea == (128 + 96) / 2 * 32);
    CHECK(found.pieces[0].tiles == std::vector<glm::ivec2>{{0, 0}, {1, 0}});
    // At any point, a triangle's three edge functions add up to twice its area.
    double sum = 0;
    for (const trace::EdgeFunction& edge : found.pieces[0].edges) sum += edge.a * 7 + edge.b * 3 + edge.c;
    CHECK(sum == 2 * found.pieces[0].signedArea);
    CHECK(trace::tiles(frame)(0, 0).primitives == 2);
    CHECK(trace::measure(frame, trace::Quantity::Varying, "value").values(16, 127).x ==
          Approx(16.5 / 64 - 1));
    CHECK(trace::measure(frame, trace::Quantity::EdgeDistance).values(60, 125).x == Approx(2.5));
    CHECK_THROWS_WITH(trace::primitive(frame, 0, 1), "there is no primitive 1: draw 0 has 1");
  });
}

TEST_CASE("a texture read's taps and weights add up to what the shader got, with or without mip maps") {
  const Texture2D texture(Random(1).noise({64, 32}));
  const std::vector<glm::vec3> positions = layers({{0, 1}});
  for (const bool mips : {true, false}) {
    inspectFrame({20, 20}, [&](Frame& frame) {
      draw(frame, {.attributes = {positions, positions}}, {.shows = Shows::Texture, .image = texture});
      if (!mips) frame.ignoreMips();
      const trace::PixelEvent event = trace::pixel(frame, {7, 3}).events.at(0);
      const trace::TextureRead& read = event.textureReads.at(0);
      CHECK(read.levelOfDetail == Approx(std::log2(6.4)).epsilon(0.005));
      CHECK(read.taps.at(0).level == (mips ? 2 : 0));
      float red = 0;
      for (const trace::Tap& tap : read.taps) {
        const auto at = [&](int x, int y) {
          return trace::texelValue(*read.texture, tap.level, 0, tap.texel + glm::ivec2(x, y)).r;
        };
        red += tap.weight * std::lerp(std::lerp(at(0, 0), at(1, 0), tap.fraction.x),
                                      std::lerp(at(0, 1), at(1, 1), tap.fraction.x), tap.fraction.y);
      }
      CHECK(red == Approx(event.named.at(0).value.x).epsilon(1e-3));
    });
  }
}

}  // namespace rastrum::test
