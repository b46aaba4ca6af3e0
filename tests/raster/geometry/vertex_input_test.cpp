// Topologies, indices and attributes, and the errors for their misuse.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/raster/support/harness.h"

namespace rastrum::test {
namespace {

Image drawFlat(Renderer& renderer, const Geometry& geometry, Cull cull = Cull::None) {
  Framebuffer target({80, 80});
  renderer.render(target.pass(), [&](Frame& frame) {
    draw(frame, geometry, {Shows::FlatValue}, {.cull = cull, .depth = kNoDepthTest});
  });
  return target.color();
}

// What the shader receives for vertex 1 of the attribute.
glm::vec4 secondValue(Renderer& renderer, const Attribute& attribute) {
  Picture target({1, 1});
  renderer.render(target.pass(), [&](Frame& frame) {
    draw(frame, {.topology = Topology::Points,
                 .attributes = {Attribute::constant({0, 0, 0, 1}), attribute},
                 .first = 1,
                 .count = 1});
  });
  return vectorAt(target, 0, 0);
}

}  // namespace

TEST_CASE(
    "strips, fans and loops draw the lists that the specification spells out, with the last vertex flat") {
  constexpr uint32_t kCount = 41;
  Random random(3);
  std::vector<glm::vec2> positions(kCount);
  std::vector<glm::vec3> colors(kCount);
  for (glm::vec2& position : positions) position = glm::vec2{random.real(-1, 1), random.real(-1, 1)};
  for (glm::vec3& color : colors) color = glm::vec3(random.color()) / 255.0F;
  std::vector<uint32_t> strip, fan, lineStrip;
  for (uint32_t i = 0; i + 2 < kCount; ++i) {
    strip.insert(strip.end(), {i + i % 2, i + 1 - i % 2, i + 2});
    fan.insert(fan.end(), {0, i + 1, i + 2});
  }
  for (uint32_t i = 0; i + 1 < kCount; ++i) lineStrip.insert(lineStrip.end(), {i, i + 1});
  std::vector<uint32_t> loop = lineStrip;
  loop.insert(loop.end(), {kCount - 1, 0});

  for (Renderer* renderer : everyRenderer()) {
    const auto picture = [&](Topology topology, const Indices& indices = {}) {
      return drawFlat(*renderer, {topology, {positions, colors}, indices}, Cull::Back);
    };
    CHECK(picture(Topology::TriangleStrip) == picture(Topology::Triangles, strip));
    CHECK(picture(Topology::TriangleFan) == picture(Topology::Triangles, fan));
    CHECK(picture(Topology::LineStrip) == picture(Topology::Lines, lineStrip));
    CHECK(picture(Topology::LineLoop) == picture(Topology::Lines, loop));
    CHECK(picture(Topology::LineLoop) != picture(Topology::LineStrip));

    const std::vector<uint8_t> bytes(strip.begin(), strip.end());
    const std::vector<uint16_t> words(strip.begin(), strip.end());
    CHECK(picture(Topology::Triangles, bytes) == picture(Topology::Triangles, strip));
    CHECK(picture(Topology::Triangles, words) == picture(Topology::Triangles, strip));
    CHECK(drawFlat(*renderer,
                   {.attributes = {positions, colors}, .indices = words, .first = 30, .count = 61}) ==
          drawFlat(*renderer,
                   {.attributes = {positions, colors}, .indices = std::span(strip).subspan(30, 60)}));
  }
}

TEST_CASE("attributes are read by type, stride and offset, and filled up from (0, 0, 0, 1)") {
  struct Vertex {
    float weight;
    glm::vec3 normal;
  };
  const std::vector<Vertex> vertices{{1, {2, 3, 4}}, {5, {6, 7, 8}}};
  const std::vector<int8_t> bytes{0, 0, 0, -128, 127, 51};
  const std::vector<uint16_t> words{0, 0, 65535, 13107};
  for (Renderer* renderer : everyRenderer()) {
    CHECK(secondValue(*renderer, {vertices, &Vertex::normal}) == glm::vec4(6, 7, 8, 1));
    CHECK(secondValue(*renderer, {vertices, {.components = 2, .stride = 16, .offset = 8}}) ==
          glm::vec4(7, 8, 0, 1));
    CHECK(secondValue(*renderer, {bytes, {2, ComponentType::Snorm8, 3}}) == glm::vec4(-1, 1, 0, 1));
    CHECK(secondValue(*renderer, {bytes, {3, ComponentType::Uint8}}) == glm::vec4(128, 127, 51, 1));
    CHECK(secondValue(*renderer, {words, {2, ComponentType::Unorm16}}) == glm::vec4(1, 0.2F, 0, 1));
    CHECK(secondValue(*renderer, Attribute::constant({9, 8, 7, 6})) == glm::vec4(9, 8, 7, 6));
  }
}

TEST_CASE("a misuse throws an error with the values in it, and leaves the renderer usable") {
  const std::vector<glm::vec2> positions{{-1, -1}, {3, -1}, {-1, 3}}, tooFew{{0, 0}, {0, 0}};
  const std::vector<uint32_t> indices{0, 1, 2, 0, 70000, 2};
  for (Renderer* renderer : everyRenderer()) {
    Framebuffer target({200, 200});
    const auto attempt = [&](const Geometry& geometry, const Probe& probe = {}, const DrawState& state = {}) {
      renderer->render(target, {}, [&](Frame& frame) {
        frame.label("Door");
        draw(frame, geometry, probe, state);
      });
    };
    const Geometry good{.attributes = {positions, positions}};
    CHECK_THROWS_WITH(attempt({.attributes = {positions, positions}, .indices = indices}),
                      "draw 0 ('Door'): index 70000 at position 4 is past the 3 vertices of attribute 0");
    CHECK_THROWS_WITH(attempt({.attributes = {positions, tooFew}}),
                      "draw 0 ('Door'): attribute 1 has 2 vertices, but the draw needs 3");
    CHECK_THROWS_WITH(attempt({.attributes = {positions}}),
                      "draw 0 ('Door'): its vertex shader takes 2 attributes, but attribute 1 is missing");
    CHECK_THROWS_WITH(
        attempt({.attributes = {positions, positions}, .indices = indices, .first = 4, .count = 3}),
        "draw 0 ('Door'): it draws 3 from position 4, but there are only 6 indices");
    CHECK_THROWS_AS(attempt(good, {}, {.viewport = Rect{0, 0, -1, 5}}), Error);
    CHECK_THROWS_WITH(attempt(good, {Shows::Texture}), "a shader read a 2D sampler that has no texture");

    attempt({.attributes = {tooFew, tooFew}, .count = 0});
    CHECK(target.color() == Image({200, 200}, Rgba8(0, 0, 0, 255)));
    attempt(good);
    CHECK(target.color() == Image({200, 200}, Rgba8(255)));
  }
}

}  // namespace rastrum::test
