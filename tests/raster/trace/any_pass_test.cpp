// Traces work on any pass, and leave it alone.
#include <doctest/doctest.h>

#include "raster/trace.h"
#include "tests/raster/support/pipeline_shaders.h"

namespace rastrum::test {

TEST_CASE("traces agree with each other in any format, and change no target and no query") {
  const glm::ivec2 size(67, 6);
  for (uint32_t seed = 0; seed < oracle::allFormats().size() + 2; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int samples = seed % 2 == 0 ? 1 : 4;
    const auto texture = [&](Format format) {
      return Texture({samples == 1 ? TextureType::TwoD : TextureType::Multisample, format, size});
    };
    Texture first = texture(oracle::allFormats()[seed % oracle::allFormats().size()]),
            other = texture(Format::Rg16i), depth = texture(Format::Depth),
            stencil = texture(Format::Stencil);
    Grid<glm::ivec4> resolved(size);
    RenderPass pass{.depth = {depth}, .stencil = {stencil}, .samples = samples};
    // The last two have no colour.
    if (seed < oracle::allFormats().size())
      pass.color = {{{first}, {}, {}, {.target = other, .resolve = resolved}}};

    std::array<Triangles, 2> triangles;
    for (int i = 0; i < 16; ++i)
      triangles[i % 2].add({randomCorners(random, size, 9000),
                            {random.real(0, 1), 0.5F, 0.5F},
                            glm::vec4(random.color()) / 200.0F - 0.1F},
                           size);
    OcclusionQuery query;
    const DrawState state{.stencil = {.onPass = StencilOp::Increment}, .query = &query, .blend = kAlphaBlend};
    Renderer& renderer = *everyRenderer()[seed % everyRenderer().size()];
    renderer.render(pass, [&](Frame& frame) { paint(frame, triangles[0], {}); });
    forEachAttachment(
        pass, [](auto& attachment) { attachment.load = attachment.target ? Load::Keep : Load::Clear; });

    const oracle::Canvas unchanged(pass, size);
    uint64_t passed = 0;
    renderer.inspect(pass, [&](Frame& frame) {
      paint(frame, triangles[1], state);
      const Framebuffer picture = trace::picture(frame);
      for (int x = 0; x < size.x; x += 11) {
        const trace::PixelHistory history = trace::pixel(frame, {x, 3});
        CHECK(history.color == picture.color()(x, 3));
        if (samples == 1) CHECK(history.samples.at(0) == history.color);
      }
      passed = trace::countSamples(frame).ofDraws[0][size_t(trace::Outcome::Passed)];
      CHECK(trace::measure(frame, trace::Quantity::InverseW).values.size() == size);
      CHECK(trace::tiles(frame).size() == glm::ivec2(2, 1));
      CHECK(trace::countGeometry(frame)[0].primitives == 8);
    });
    CHECK(unchanged.judge().firstWrong == "");
    CHECK(query.samples.load() == 0);
    renderer.render(pass, [&](Frame& frame) { paint(frame, triangles[1], state); });
    CHECK(query.samples.load() == passed);
  }
}

TEST_CASE("traces give an integer varying's value, and not its bits") {
  const std::vector<glm::vec2> corners{{-1, -1}, {3, -1}, {-1, 3}};
  const Geometry geometry{.attributes = {corners, Attribute::constant(glm::vec4(0)),
                                         Attribute::constantIntegers({1, -2, 3, -4}), corners}};
  Grid<glm::ivec4> ids({4, 4});
  everyRenderer()[0]->inspect({.color = {{{ids}}}}, [&](Frame& frame) {
    dispatch(frame.simd(), [&]<Simd target>() { PipelineShaders<target>::showInputs(frame, geometry, {}); });
    CHECK(trace::measure(frame, trace::Quantity::Varying, "integers").values(1, 1) ==
          glm::vec4(1, -2, 3, -4));
    CHECK(trace::pixel(frame, {1, 1}).events.at(0).varyings.at(2).value == glm::vec4(1, -2, 3, -4));
  });
}

}  // namespace rastrum::test
