// Which vertices a draw reads, worked out and checked as it is recorded. Each function throws, with the
// values, rather than let a stage read outside an array.
#pragma once

#include <optional>
#include <vector>

#include "raster/draw.h"

namespace rastrum {

// The topology in which primitives of so many corners share none.
constexpr Topology listOf(int corners) {
  return std::array{Topology::Points, Topology::Lines, Topology::Triangles}[corners - 1];
}

// Sets the draw's topology, indices, `first` and `count`.
void choosePositions(Draw& draw, const Geometry& geometry);

// Primitive restart (OpenGL 4.6, section 10.3.6). If the draw's indices hold the largest of their type,
// writes the corners of all its primitives to `list`, and returns the topology of that list.
std::optional<Topology> listWithoutRestarts(const Draw& draw, std::vector<uint32_t>& list);

// Sets the rest, for one instance.
void chooseVertices(Draw& draw, const Geometry& geometry);

}  // namespace rastrum
