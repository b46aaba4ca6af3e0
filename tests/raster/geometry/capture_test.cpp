// Transform feedback: the vertex shader's outputs, corner by corner.
#include <doctest/doctest.h>

#include "raster/transform_feedback.h"
#include "tests/raster/support/harness.h"

namespace rastrum::test {
namespace {

// Vertex i is at (i, -i, 0, 0), where it would be clipped.
std::vector<glm::vec4> numberedPositions(int count) {
  std::vector<glm::vec4> positions;
  positions.reserve(count);
  for (int i = 0; i < count; ++i) positions.emplace_back(i, -i, 0, 0);
  return positions;
}

template <class Capture>
void withProbeDrawn(Renderer& renderer, const Geometry& geometry, const Capture& capture) {
  renderer.inspect({.size = glm::ivec2(1)}, [&](Frame& frame) {
    draw(frame, geometry);
    capture(frame);
  });
}

std::vector<int> capturedNumbers(const Geometry& geometry, size_t room) {
  std::vector<glm::vec4> captured(room, glm::vec4(-1));
  withProbeDrawn(*everyRenderer()[0], geometry, [&](Frame& frame) {
    const size_t primitives = captureVertices(frame, std::array{CapturedOutput(kClipPosition, captured)});
    const size_t written = primitives * cornerCount(geometry.topology);
    CHECK(std::ranges::count(captured, glm::vec4(-1)) == room - written);
    captured.resize(written);
  });
  std::vector<int> numbers;
  numbers.reserve(captured.size());
  for (const glm::vec4& position : captured) numbers.push_back(int(position.x));
  return numbers;
}

}  // namespace

TEST_CASE("captured strips, loops and fans become lists, which end at the last primitive that fits") {
  using enum Topology;
  const std::vector<glm::vec4> positions = numberedPositions(5);
  const auto numbers = [&](Topology topology, size_t room = 20) {
    return capturedNumbers({.topology = topology, .attributes = {positions, positions}, .first = 1}, room);
  };
  CHECK(numbers(Points) == std::vector{1, 2, 3, 4});
  CHECK(numbers(Triangles) == std::vector{1, 2, 3});
  CHECK(numbers(LineLoop) == std::vector{1, 2, 2, 3, 3, 4, 4, 1});
  CHECK(numbers(TriangleStrip) == std::vector{1, 2, 3, 3, 2, 4});
  CHECK(numbers(TriangleFan) == std::vector{1, 2, 3, 1, 3, 4});
  CHECK(numbers(LineStrip, 5) == std::vector{1, 2, 2, 3});

  const std::vector<uint8_t> indices{3, 0, 1, 255, 2, 2};
  CHECK(capturedNumbers({.topology = LineStrip,
                         .attributes = {positions, positions},
                         .indices = indices,
                         .baseVertex = 1,
                         .primitiveRestart = true},
                        20) == std::vector{4, 1, 1, 2, 3, 3});
}

TEST_CASE("instances are captured in order, and interleaved outputs leave each other alone") {
  constexpr int kVertices = 111, kInstances = 90;
  struct Record {
    glm::vec4 position;
    glm::vec2 value;
    float untouched = -1;
  };
  const std::vector<glm::vec4> positions = numberedPositions(kVertices);
  const Geometry geometry{.attributes = {positions, Attribute(positions).perInstance()},
                          .instanceCount = kInstances};
  for (Renderer* const renderer : everyRenderer()) {
    std::vector<Record> records(size_t{kVertices} * kInstances);
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(records));
    withProbeDrawn(*renderer, geometry, [&](Frame& frame) {
      VertexOutput value = varyingNamed(frame.draws()[0], "value");
      value.count = 2;
      captureVertices(frame,
                      std::array{CapturedOutput(value, bytes.subspan(sizeof(glm::vec4)), sizeof(Record)),
                                 CapturedOutput(kClipPosition, records)});
    });
    int wrong = 0;
    for (size_t i = 0; i < records.size(); ++i)
      wrong += int(records[i].position != positions[i % kVertices] ||
                   records[i].value != glm::vec2(positions[i / kVertices]) || records[i].untouched != -1);
    CHECK(wrong == 0);
  }
}

TEST_CASE("an output that the shader lacks, or that its array's elements cannot hold, is not captured") {
  const std::vector<glm::vec4> positions = numberedPositions(3);
  std::vector<glm::vec3> captured(8);
  withProbeDrawn(*everyRenderer()[0], {.attributes = {positions, positions}}, [&](Frame& frame) {
    CHECK_THROWS_AS(varyingNamed(frame.draws()[0], "missing"), Error);
    for (const VertexOutput output : {kClipPosition, VertexOutput{.first = kMaxVaryingFloats, .count = 1}})
      CHECK_THROWS_AS(captureVertices(frame, std::array{CapturedOutput(output, captured)}), Error);
  });
}

}  // namespace rastrum::test
