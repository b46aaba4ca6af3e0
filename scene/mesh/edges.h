#pragma once

#include <cstdint>
#include <vector>

#include "scene/model.h"

namespace rastrum {

// Indices for drawing each edge of a primitive's triangles once, as lines.
std::vector<uint32_t> edgeIndices(const Primitive& primitive);

// The same as lines with adjacency: each edge stands between the far corners of its two faces. Vertices in
// one place count as one. An edge of any other number of faces has one of them on both sides, and so is a
// fold.
std::vector<uint32_t> edgesWithFaces(const Primitive& primitive);

}  // namespace rastrum
