#pragma once

#include <cstdint>
#include <vector>

namespace rastrum {

// OBJ and PLY give each corner of a face its own UV, normal or colour, while a draw has one index for all
// attributes. This numbers the distinct pairs of a point and its other attributes.
template <class Attributes>
class VertexWelder {
 public:
  uint32_t vertexFor(uint32_t point, const Attributes& attributes) {
    if (point >= newestAtPoint_.size()) newestAtPoint_.resize(size_t(point) + 1, kNone);
    // A point may have any number of vertices. Missing an old one only costs a copy.
    uint32_t vertex = newestAtPoint_[point];
    for (int tries = 0; vertex != kNone && tries < 16; vertex = older_[vertex], ++tries)
      if (attributes_[vertex] == attributes) return vertex;

    older_.push_back(newestAtPoint_[point]);
    points_.push_back(point);
    attributes_.push_back(attributes);
    return newestAtPoint_[point] = uint32_t(points_.size() - 1);
  }

  // Both per vertex.
  const std::vector<uint32_t>& points() const { return points_; }
  const std::vector<Attributes>& attributes() const { return attributes_; }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  std::vector<uint32_t> newestAtPoint_;
  std::vector<uint32_t> older_;  // Per vertex: the one before it at the same point.
  std::vector<uint32_t> points_;
  std::vector<Attributes> attributes_;
};

}  // namespace rastrum
