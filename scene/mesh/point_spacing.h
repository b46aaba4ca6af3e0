#pragma once

#include "scene/model.h"

namespace rastrum {

// How wide a cloud's points must be to close the surface that they sample, in its own units. Where they are
// too few to be one, a small share of the cloud's size.
float pointDiameter(const Primitive& cloud);

}  // namespace rastrum
