// OBJ and PLY give a face one material and one set of UVs. To paint its back another way, exporters write it
// a second time with its corners reversed.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace rastrum {

// For each face, whether another has the same corner positions in the opposite order, from whichever corner.
// Empty if no face has such a twin.
std::vector<bool> findTwinFaces(std::span<const glm::vec3> positions, std::span<const uint32_t> corners,
                                std::span<const uint32_t> faceSizes);

}  // namespace rastrum
