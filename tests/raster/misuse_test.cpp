// A misuse throws an error with the values in it, and leaves the renderer usable.
#include <doctest/doctest.h>

#include "tests/raster/support/pipeline_shaders.h"

namespace rastrum::test {
namespace {

const std::vector<glm::vec2> kCovering{{-1, -1}, {3, -1}, {-1, 3}};

// What `attempt` throws. The next frame must be right.
template <class Attempt>
std::string errorOf(const Attempt& attempt) {
  Renderer& renderer = *everyRenderer()[0];
  std::string message = "nothing was thrown";
  try {
    attempt(renderer);
  } catch (const Error& error) {
    message = error.what();
  }
  CHECK(drawOne(renderer, {70, 9}, {.attributes = {kCovering, kCovering}}).color ==
        Image({70, 9}, Rgba8(255)));
  return message;
}

std::string errorOfPass(const RenderPass& pass, const DrawState& state = {}) {
  return errorOf([&](Renderer& renderer) {
    renderer.render(pass, [&](Frame& frame) {
      frame.label("Door");
      draw(frame, {.attributes = {kCovering, kCovering}}, {Shows::FlatValue}, state);
    });
  });
}

}  // namespace

TEST_CASE("a pass that cannot be drawn says which attachment is at fault, and why") {
  Image image({8, 8}), small({8, 4});
  Grid<int32_t> integers({8, 8});
  Texture fourSamples({TextureType::Multisample, Format::Rgba8, {8, 8}});
  CHECK(errorOfPass({}) == "a pass with no target needs a size");
  CHECK(errorOfPass({.size = glm::ivec2(0, 5)}) == "a pass cannot be 0x5: each side must be from 1 to 16384");
  CHECK(errorOfPass({.color = {{{image}}}, .samples = 2}) == "a pass has 1 or 4 samples, not 2");
  CHECK(errorOfPass({.color = {{{image}, {}, {small}}}}) ==
        "colour attachment 2 is 8x4, but the pass is 8x8");
  CHECK(errorOfPass({.color = {{{image}}}, .size = glm::ivec2(9, 8)}) ==
        "colour attachment 0 is 8x8, but the pass is 9x8");
  CHECK(errorOfPass({.color = {{{image}, {image}}}}) ==
        "colour attachment 1 is an image that the pass already has");
  CHECK(errorOfPass({.color = {{{fourSamples}}}}) == "colour attachment 0 has 4 samples where 1 can be used");
  CHECK(errorOfPass({.color = {{{.target = image, .resolve = fourSamples}}}, .samples = 4}) ==
        "colour attachment 0 has 4 samples where 1 can be used");
  CHECK(errorOfPass({.color = {{{.resolve = image}}}}) ==
        "colour attachment 0 is to be resolved, but has no target");
  CHECK(errorOfPass({.color = {{{.target = image, .resolve = integers}}}}) ==
        "colour attachment 0 cannot be resolved from Rgba8 to R32i");
  CHECK(errorOfPass({.depth = {image}}) == "the depth attachment must be R32f, not Rgba8");
  CHECK(errorOfPass({.color = {{{image}}}, .stencil = {.load = Load::Keep}}) ==
        "the stencil attachment is to be loaded, but has no target");
  CHECK(errorOfPass({.color = {{{integers}}}}) ==
        "ProbeShader gave floats for colour attachment 0, which is R32i");
  CHECK(errorOfPass({.color = {{{}, {}, {image}}}}) ==
        "ProbeShader gave integers for colour attachment 2, which is Rgba8");
}

TEST_CASE("a state that cannot be drawn with names its draw and its values") {
  Image image({8, 8});
  Grid<int32_t> integers({8, 8});
  const auto error = [&](const DrawState& state) { return errorOfPass({.color = {{{image}}}}, state); };
  const std::array<AttachmentState, 9> tooMany{};
  CHECK(error({.depthRange = {0, 2}}) == "draw 0 ('Door'): its depth range, 0 to 2, is not within 0 to 1");
  CHECK(error({.scissor = Rect{0, 0, -1, 2}}) == "draw 0 ('Door'): its scissor has a negative size, -1x2");
  CHECK(error({.lineWidth = 0}) == "draw 0 ('Door'): its point size, 1, and line width, 0, must be positive");
  CHECK(error({.depth = {.offset = {INFINITY, 1}}}) ==
        "draw 0 ('Door'): its polygon offset, inf and 1, is not finite");
  CHECK(error({.attachments = tooMany}) ==
        "draw 0 ('Door'): it has states for 9 attachments; the limit is 8");
  CHECK(error({.depth = kNoDepthTest, .blendOrder = BlendOrder::ByDepth}) ==
        "draw 0 ('Door'): to blend by depth, it must use kAlphaBlend or kPremultipliedBlend");
  CHECK(error({.blend = kAlphaBlend, .blendOrder = BlendOrder::ByDepth}).find("it must write no depth") !=
        std::string::npos);
  CHECK(errorOfPass({.color = {{{integers}}}},
                    {.depth = kNoDepthTest, .blend = kAlphaBlend, .blendOrder = BlendOrder::ByDepth}) ==
        "draw 0 ('Door'): it cannot blend by depth into R32i");
}

TEST_CASE("geometry that would be read out of bounds is refused with its values") {
  const std::vector<uint8_t> indices{0, 1, 2, 255};
  const Attribute integers = Attribute::constantIntegers({1, 2, 3, 4}),
                  perInstance = Attribute(kCovering).perInstance(2);
  const auto error = [&](Geometry geometry, const Attribute& second, const Attribute& third) {
    geometry.attributes = {kCovering, second, third, kCovering};
    return errorOf([&](Renderer& renderer) { drawInputs(renderer, geometry); })
        .substr(std::size("draw 0 (InputShader):"));
  };
  CHECK(error({}, kCovering, kCovering) ==
        "its vertex shader takes attribute 2 as integers, which it does not hold");
  CHECK(error({.instanceCount = 5, .firstInstance = 1}, perInstance, integers) ==
        "attribute 1 has 3 values, but the instances need 4");
  CHECK(error({.indices = indices}, kCovering, integers) ==
        "index 255 at position 3 is past the 3 vertices of attribute 0");
  CHECK(error({.indices = indices, .count = 3, .baseVertex = 1}, kCovering, integers) ==
        "index 3 at position 2 is past the 3 vertices of attribute 0");
  CHECK(error({.indices = indices, .count = 3, .baseVertex = -1}, kCovering, integers) ==
        "its base vertex, -1, takes it to vertex -1");
  CHECK(error({.instanceCount = 9, .firstInstance = UINT32_MAX}, kCovering, integers)
            .starts_with("9 instances of 3 vertices, from instance 4294967295 on"));
  CHECK_THROWS_WITH(Attribute(indices, {5, ComponentType::Uint8}),
                    "an attribute has 1 to 4 components, not 5");
  CHECK_THROWS_WITH(Attribute(indices, {3, ComponentType::PackedUint}),
                    "a packed attribute has 4 components, not 3");
}

TEST_CASE("useSrgb() after a draw is refused only if it would change what that draw meant") {
  const auto error = [](const RenderTarget& target) {
    return errorOf([&](Renderer& renderer) {
      renderer.render({.color = {{{target}}}}, [](Frame& frame) {
        draw(frame, {.attributes = {kCovering, kCovering}});
        frame.useSrgb();
      });
    });
  };
  Image bytes({8, 8});
  Grid<glm::vec4> floats({8, 8});
  CHECK(error(bytes) == "useSrgb() comes too late: the frame has 1 draws");
  CHECK(error(floats) == "nothing was thrown");
}

}  // namespace rastrum::test
