#include "scene/mesh/edges.h"

#include <algorithm>
#include <utility>

namespace rastrum {

std::vector<uint32_t> edgeIndices(const Primitive& primitive) {
  std::vector<uint32_t> indices = triangleIndices(primitive);
  std::vector<uint64_t> edges(indices.size());
  for (size_t corner = 0; corner < indices.size(); ++corner) {
    const auto [low, high] = std::minmax(indices[corner], indices[corner - corner % 3 + (corner + 1) % 3]);
    edges[corner] = uint64_t{low} << 32 | high;
  }
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());

  indices.clear();
  indices.reserve(2 * edges.size());
  for (const uint64_t edge : edges) indices.insert(indices.end(), {uint32_t(edge >> 32), uint32_t(edge)});
  return indices;
}

}  // namespace rastrum
