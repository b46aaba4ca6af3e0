#pragma once

#include <glm/mat4x4.hpp>
#include <span>

#include "raster/thread_pool.h"
#include "scene/bounds.h"

namespace rastrum {

// Grows `bounds` by just enough to hold the positions, as `world` places them. `box` is their own.
void includePlaced(Bounds& bounds, std::span<const glm::vec3> positions, const Bounds& box,
                   const glm::dmat4& world, ThreadPool& threads);

}  // namespace rastrum
