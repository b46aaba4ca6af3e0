// Transform feedback (OpenGL 4.6, section 13.3): what the vertex or geometry shader makes of each corner of
// each primitive, as plain values and before any clipping. It is a pass of its own, which draws nothing:
//
//   renderer.inspect({.size = glm::ivec2(1)}, [&](Frame& frame) {
//     frame.draw(geometry, shader);
//     captureVertices(frame, std::array{CapturedOutput(kClipPosition, positions)});
//   });
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "raster/frame.h"

namespace rastrum {

// Floats or integers that follow each other among a vertex shader's outputs.
struct VertexOutput {
  enum class Source : uint8_t { Varyings, Position, PointSize };

  Source source = Source::Varyings;
  int first = 0, count = 0;
};

constexpr VertexOutput kClipPosition{VertexOutput::Source::Position, 0, 4};
constexpr VertexOutput kPointSize{VertexOutput::Source::PointSize, 0, 1};

// Throws if the draw's shader has none of that name.
VertexOutput varyingNamed(const Draw& draw, std::string_view name);

// One output, and the array that gets it.
struct CapturedOutput {
  CapturedOutput() = default;
  // `stride` is in bytes. By default, each element of the array gets one vertex.
  template <LastingArray Array>
  CapturedOutput(VertexOutput output, Array&& array,
                 size_t stride = sizeof(std::ranges::range_value_t<Array>))
      : output(output), bytes(std::as_writable_bytes(std::span(array))), stride(stride) {}

  // How many vertices there is room for.
  size_t capacity() const;

  VertexOutput output;
  std::span<std::byte> bytes;
  size_t stride = 0;
};

// Goes through the frame's draws, instances and primitives in order; strips, loops and fans become lists.
// Stops before the first primitive that some array has no room for, and returns how many it wrote.
size_t captureVertices(const Frame& frame, std::span<const CapturedOutput> outputs);

}  // namespace rastrum
