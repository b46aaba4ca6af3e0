#include "scene/mesh/smooth_normals.h"

#include <algorithm>
#include <numeric>

#include "scene/formats/large_vector.h"
#include "scene/posing/blocks.h"

namespace rastrum {
namespace {

constexpr double kCreaseCosine = 0.574, kHalfCreaseCosine = 0.887;

// Comparing each face at a point with every other is quadratic. More than this many, with a crease among
// them, are the tip of a cone, where each face's own normal is right.
constexpr size_t kMostFacesCompared = 64;

// One triangle at one point.
struct Corner {
  uint32_t number;  // Its place in the mesh's indices.
  uint32_t group;
  glm::dvec3 faceNormal{0};  // Of length 1, or zero for a triangle with no area.
  double weight = 0;
  glm::vec3 normal{0};
};

// A corner that cannot keep its vertex, because another corner gave that a different normal.
struct Split {
  uint32_t corner;
  uint32_t vertex;
  glm::vec3 normal;
};

// The corners at each point, in one array.
class CornersByPoint {
 public:
  CornersByPoint(const Primitive& mesh, std::span<const uint32_t> pointOfVertex)
      : starts_(largeVector<uint32_t>(size_t(std::ranges::max(pointOfVertex)) + 2)),
        corners_(largeVector<uint32_t>(mesh.indices.size())) {
    for (const uint32_t vertex : mesh.indices) ++starts_[pointOfVertex[vertex]];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (size_t corner = corners_.size(); corner-- > 0;)
      corners_[--starts_[pointOfVertex[mesh.indices[corner]]]] = uint32_t(corner);
  }

  size_t pointCount() const { return starts_.size() - 1; }
  std::span<const uint32_t> at(size_t point) const {
    return std::span(corners_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
  }

 private:
  std::vector<uint32_t> starts_, corners_;
};

// The weight is area times angle, so that large faces stay flat and the way a quad was cut does not show.
void measureCorner(const Primitive& mesh, Corner& corner) {
  const uint32_t number = corner.number;
  const uint32_t first = number - number % 3;
  const auto position = [&](uint32_t step) {
    return glm::dvec3(mesh.positions[mesh.indices[first + (number + step) % 3]]);
  };
  const glm::dvec3 here = position(0), toNext = position(1) - here, toLast = position(2) - here;
  const glm::dvec3 cross = glm::cross(toNext, toLast);
  const double area = glm::length(cross);
  if (!(area > 0) || !std::isfinite(area)) return;
  corner.faceNormal = cross * (1 / area);
  corner.weight = area * quarterTurnsBetween(toNext, toLast);
}

inline glm::dvec3 unitOrUp(const glm::dvec3& sum) {
  const double length = glm::length(sum);
  return length > 0 ? sum / length : glm::dvec3(0, 0, 1);
}

// Gives normals to the corners of one group at one point.
void smoothGroup(std::span<Corner> corners) {
  glm::dvec3 sum(0);
  for (const Corner& corner : corners) sum += corner.faceNormal * corner.weight;
  const glm::dvec3 mean = unitOrUp(sum);
  const auto nearMean = [&](const Corner& corner) {
    return glm::dot(corner.faceNormal, mean) > kHalfCreaseCosine;
  };
  const uint32_t group = corners.front().group;
  const bool allSmooth =
      group == kCreasedGroup ? std::ranges::all_of(corners, nearMean) : group != kFlatGroup;

  for (Corner& corner : corners) {
    if (allSmooth || corner.weight == 0) {
      corner.normal = mean;
    } else if (group == kFlatGroup || corners.size() > kMostFacesCompared) {
      corner.normal = corner.faceNormal;
    } else {
      glm::dvec3 side(0);
      for (const Corner& other : corners)
        if (glm::dot(corner.faceNormal, other.faceNormal) > kCreaseCosine)
          side += other.faceNormal * other.weight;
      corner.normal = unitOrUp(side);
    }
  }
}

void smoothPoint(std::span<Corner> corners) {
  if (!std::ranges::is_sorted(corners, {}, &Corner::group))
    std::ranges::sort(corners, {},
                      [](const Corner& corner) { return std::pair(corner.group, corner.number); });
  for (auto first = corners.begin(); first != corners.end();) {
    const auto end =
        std::find_if(first, corners.end(), [&](const Corner& other) { return other.group != first->group; });
    smoothGroup({first, end});
    first = end;
  }
}

// Splits of one vertex with one normal share a copy.
void applySplits(std::vector<Split>& splits, Primitive& mesh) {
  const auto key = [](const Split& split) {
    return std::tuple(split.vertex, split.normal.x, split.normal.y, split.normal.z);
  };
  std::ranges::sort(splits, {}, [&](const Split& split) { return std::pair(key(split), split.corner); });
  for (size_t i = 0; i < splits.size(); ++i) {
    const Split& split = splits[i];
    if (i == 0 || key(split) != key(splits[i - 1])) {
      const auto copy = [&](auto& array) {
        if (!array.empty()) array.push_back(array[split.vertex]);
      };
      copy(mesh.positions);
      copy(mesh.colors);
      for (std::vector<glm::vec2>& uvs : mesh.uvSets) copy(uvs);
      mesh.normals.push_back(split.normal);
    }
    mesh.indices[split.corner] = uint32_t(mesh.positions.size() - 1);
  }
}

}  // namespace

void addSmoothNormals(Primitive& mesh, std::span<const uint32_t> pointOfVertex,
                      std::span<const uint32_t> groupOfTriangle, ThreadPool* threads) {
  reserveLarge(mesh.normals, mesh.positions.size());
  mesh.normals.resize(mesh.positions.size(), glm::vec3(0));
  const CornersByPoint cornersByPoint(mesh, pointOfVertex);
  std::vector<std::vector<Split>> splitsByBlock(cornersByPoint.pointCount() / kBlockSize + 1);

  // A vertex belongs to one point, so each normal is written by one thread.
  forEachBlock(threads, cornersByPoint.pointCount(), [&](size_t first, size_t end, int) {
    std::vector<Corner> corners;
    for (size_t point = first; point < end; ++point) {
      corners.clear();
      for (const uint32_t number : cornersByPoint.at(point))
        if (mesh.normals[mesh.indices[number]] == glm::vec3(0))
          corners.push_back({number, groupOfTriangle.empty() ? kCreasedGroup : groupOfTriangle[number / 3]});
      for (Corner& corner : corners) measureCorner(mesh, corner);
      smoothPoint(corners);
      for (const Corner& corner : corners) {
        const uint32_t vertex = mesh.indices[corner.number];
        glm::vec3& normal = mesh.normals[vertex];
        if (normal == glm::vec3(0)) normal = corner.normal;
        if (normal != corner.normal)
          splitsByBlock[first / kBlockSize].push_back({corner.number, vertex, corner.normal});
      }
    }
  });
  for (std::vector<Split>& splits : splitsByBlock) applySplits(splits, mesh);
}

}  // namespace rastrum
