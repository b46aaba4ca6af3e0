// Tangents for a normal-mapped mesh whose file gives none.
#pragma once

#include <optional>

#include "scene/model.h"

namespace rastrum {

// The primitive as a list of triangles with tangents along the map's +u. A vertex where the map is mirrored
// gets a copy at the end. There is no result if the primitive has tangents already, lacks what they are made
// from, or is morphed, which would leave them behind.
std::optional<Primitive> withTangents(const Primitive& primitive, const TextureUse& normalMap);

}  // namespace rastrum
