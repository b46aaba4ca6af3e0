#pragma once

#include <cstdint>
#include <vector>

#include "scene/model.h"

namespace rastrum {

// Indices for drawing each edge of a primitive's triangles once, as lines.
std::vector<uint32_t> edgeIndices(const Primitive& primitive);

}  // namespace rastrum
