#include "scene/edges.h"

#include <algorithm>
#include <utility>

namespace rastrum {

std::vector<uint32_t> edgeIndices(const Primitive& primitive) {
  const auto count = uint32_t(primitive.elementCount());
  const auto triangles = uint32_t(primitiveCount(primitive.topology, count));
  const auto vertex = [&](uint32_t triangle, uint32_t corner) {
    const uint32_t position = cornerPosition(primitive.topology, triangle, corner % 3, count);
    return primitive.indices.empty() ? position : primitive.indices[position];
  };

  std::vector<uint64_t> edges;
  edges.reserve(3 * size_t{triangles});
  for (uint32_t triangle = 0; triangle < triangles; ++triangle) {
    for (uint32_t corner = 0; corner < 3; ++corner) {
      const uint32_t a = vertex(triangle, corner), b = vertex(triangle, corner + 1);
      edges.push_back(uint64_t{std::min(a, b)} << 32 | std::max(a, b));
    }
  }
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());

  std::vector<uint32_t> indices;
  indices.reserve(2 * edges.size());
  for (const uint64_t edge : edges) indices.insert(indices.end(), {uint32_t(edge >> 32), uint32_t(edge)});
  return indices;
}

}  // namespace rastrum
