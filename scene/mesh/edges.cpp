#include "scene/mesh/edges.h"

#include <algorithm>
#include <utility>

#include "scene/mesh/equal_positions.h"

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

std::vector<uint32_t> edgesWithFaces(const Primitive& primitive) {
  const std::vector<uint32_t> welded = firstEqualPositions(primitive.positions);
  std::vector<uint32_t> indices = triangleIndices(primitive);
  std::vector<std::pair<uint64_t, uint32_t>> sides;  // An edge, and the corner that faces it.
  sides.reserve(indices.size());
  for (size_t corner = 0; corner < indices.size(); ++corner) {
    const auto vertex = [&](size_t step) {
      return welded[indices[corner - corner % 3 + (corner + step) % 3]];
    };
    const auto [low, high] = std::minmax({vertex(1), vertex(2)});
    if (low != high && vertex(0) != low && vertex(0) != high)
      sides.emplace_back(uint64_t{low} << 32 | high, vertex(0));
  }
  std::ranges::sort(sides);
  sides.erase(std::unique(sides.begin(), sides.end()), sides.end());

  indices.clear();
  for (auto first = sides.begin(), end = first; first != sides.end(); first = end) {
    const uint64_t edge = first->first;
    end = std::find_if(first, sides.end(), [&](const auto& side) { return side.first != edge; });
    indices.insert(indices.end(), {first->second, uint32_t(edge >> 32), uint32_t(edge),
                                   first[end - first == 2 ? 1 : 0].second});
  }
  return indices;
}

}  // namespace rastrum
