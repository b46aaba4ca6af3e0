// Which vertices a draw reads, worked out and checked as it is recorded. Each function throws, with the
// values, rather than let a stage read outside an array.
#pragma once

#include <optional>
#include <vector>

#include "raster/draw.h"

namespace rastrum {

// A geometry shader sees adjacent vertices in one order, whichever vertex provokes (OpenGL 4.6, table 10.1).
inline ProvokingVertex orderOfInputs(const Draw& draw) {
  return hasAdjacency(draw.topology) && draw.shader.program->geometry != nullptr ? ProvokingVertex::Last
                                                                                 : draw.state.provokingVertex;
}

// The topology in which primitives of so many corners share none.
constexpr Topology listOf(int corners) {
  return std::array{Topology::Points, Topology::Lines, Topology::Triangles}[corners - 1];
}

// Sets the draw's topology, indices, `first` and `count`.
void choosePositions(Draw& draw, const Geometry& geometry);

// The stages know neither primitive restart (OpenGL 4.6, section 10.3.6) nor, without a geometry shader,
// adjacency. If the draw has either, writes the vertices of all its primitives to `list`, and returns the
// topology of that list.
std::optional<Topology> listPrimitives(const Draw& draw, const Geometry& geometry,
                                       std::vector<uint32_t>& list);

// Sets the rest, for one instance.
void chooseVertices(Draw& draw, const Geometry& geometry);

}  // namespace rastrum
