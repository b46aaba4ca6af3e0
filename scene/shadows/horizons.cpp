// Where there is nothing, the infinite distance makes a NaN or a zero of whatever follows from it. max() and
// saturate() drop the NaNs, alike on every CPU.
#include "scene/shadows/horizons.h"

#include <limits>

#include "raster/simd/glsl.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Sixteen texels of a row, as points of the scene.
struct RowOfPoints {
  RASTRUM_INLINE RowOfPoints(const HorizonSearch& search, int x, int y)
      : search(search),
        first(&search.distances(x, y)),
        distance(load(first)),
        perTexel(1 / (search.texelSize + distance * std::abs(search.rayStep.y))),
        ray(Vec2(toFloat(laneNumber() + x), y) * search.rayStep + search.firstRay) {
    const Int bytes = load(reinterpret_cast<const int32_t*>(&search.normals(x, y)));
    normal =
        Vec3(toFloat(bytes & 255), toFloat(bytes >> 8 & 255), toFloat(bytes >> 16 & 255)) * (2.0F / 255) - 1;
  }

  // That of the triangle itself, from the distances.
  Vec3 faceNormal() const {
    // Of the two neighbours, the one that lies in line with the next is on the same face.
    const auto tangent = [&](glm::ivec2 step) RASTRUM_INLINE_LAMBDA {
      const auto bend = [&](glm::ivec2 way) RASTRUM_INLINE_LAMBDA {
        return min(abs(2 * distanceAt(way) - distanceAt(2 * way) - distance),
                   std::numeric_limits<float>::max());
      };
      return select(bend(step) < bend(-step), wayTo(step), -wayTo(-step));
    };
    const Vec3 face = normalize(cross(tangent({0, 1}), tangent({1, 0})));
    return select(dot(face, face) > 0.5F, faceforward(face, Vec3(ray, 1), face), normal);
  }

  RASTRUM_INLINE Float distanceAt(glm::ivec2 offset) const {
    return load(first + offset.y * search.distances.width() + offset.x);
  }

  bool isEmpty() const { return all(isinf(distance)); }

  // To the point that another texel shows, in heights of a texel at this distance.
  RASTRUM_INLINE Vec3 wayTo(glm::ivec2 offset) const {
    const Float deeper = (distanceAt(offset) - distance) * perTexel;
    const glm::vec2 across = offset;
    return {(ray + across * search.rayStep) * deeper + across * search.texelShape, deeper};
  }

  const HorizonSearch& search;
  const float* first;
  Float distance, perTexel;
  Vec2 ray;
  Vec3 normal;
};

// Half of a slice through the ray, with the normal projected into it.
struct HalfSlice {
  Float towardsEye, sideways;  // The parts of that normal.
  Vec3 tangent;                // At right angles to it, and as long.
};

// The highest horizon above the tangent plane: the squared sine of its angle, running on from 1 to 2 where it
// overhangs, times the projected normal's squared length. An occluder fades out towards the radius, so that
// one far in front leaves no halo.
RASTRUM_INLINE Float highestHorizon(const RowOfPoints& points, const Vec3& face, const HalfSlice& slice,
                                    const HorizonSearch::Direction& direction) {
  constexpr float kLevel = 0.005F;         // Below this, it is rounding.
  constexpr float kOverhangWeight = 1.5F;  // It would be 2 if all things were solid back to the surface.
  const float perSquaredRadius = 1 / float(points.search.radius * points.search.radius),
              fade = perSquaredRadius * perSquaredRadius;
  Float highest = kLevel;
  for (int step = 0; step < points.search.steps; ++step) {
    const Vec3 way = points.wayTo(direction.offsets[step]);
    // The face's plane alone would show a smooth mesh's facets, and a bent normal's would cut through the
    // face.
    const Float rise = max(min(dot(way, face), dot(way, points.normal)), 0);
    // What overhangs by far more than it rises is more likely to be passing in front.
    const Float overhang = clamp(-dot(way, slice.tangent), 0, 2 * rise), squaredLength = dot(way, way);
    highest = max(
        (rise * rise + kOverhangWeight * overhang * overhang) * (1 / squaredLength - squaredLength * fade),
        highest);
  }
  return (highest - kLevel) * (1 / (1 - kLevel));
}

// What a horizon hides, weighed by the normal's cosine, has a closed form.
RASTRUM_INLINE Float hiddenBy(const Float& horizon, const HalfSlice& slice) {
  const Float beyond = min(horizon / dot(slice.tangent, slice.tangent), 2) - 1, squaredSine = 1 - abs(beyond);
  const Float sine = sqrt(squaredSine), cosine = flipSign(sqrt(abs(beyond)), -beyond);
  return max(slice.towardsEye * squaredSine + slice.sideways * (atan(sine, cosine) - sine * cosine), 0);
}

Float openShare(const RowOfPoints& points, int row) {
  const Vec3 toEye = -normalize(Vec3(points.ray, 1)), face = points.faceNormal();
  const Float towardsEye = max(dot(points.normal, toEye), 0.02F);
  Float hidden = 0;
  for (const auto& direction : points.search.directions[row % HorizonSearch::kRowPhases]) {
    const Vec3 onScreen = glm::vec3(direction.unit * points.search.texelShape, 0);
    const Vec3 side = normalize(onScreen - toEye * dot(onScreen, toEye));
    const Float sideways = dot(points.normal, side);
    const HalfSlice slice{towardsEye, sideways, side * towardsEye - toEye * sideways};
    const Float horizon = highestHorizon(points, face, slice, direction);
    if (any(horizon > 0)) hidden += hiddenBy(horizon, slice);
  }
  constexpr float kBounced = 0.35F;  // Reaches even the deepest corner.
  return max(1 - hidden * (1.0F / HorizonSearch::kDirections), kBounced);
}

void searchRow(HorizonSearch& search, int y) {
  for (int x = search.margin() - 1; x <= search.margin() + search.size.x; x += kLanes) {
    const RowOfPoints points(search, x, y);
    store(&search.unblurred(x, y), points.isEmpty() ? 1 : openShare(points, y));
  }
}

// Only over what lies in each point's own plane. The first and the last row have the same phase.
Float blurredShare(const RowOfPoints& points, int x, int y) {
  constexpr int kRadius = HorizonSearch::kBlurRadius;
  const Vec3 face = points.faceNormal();
  Float sum = 1e-6F, weights = 1e-6F;
  for (int up = -kRadius; up <= kRadius; ++up)
    for (int right = -1; right <= 1; ++right) {
      const Float weight =
          saturate(1 - abs(dot(points.wayTo({right, up}), face))) * (std::abs(up) == kRadius ? 0.5F : 1);
      sum += weight * load(&points.search.unblurred(x + right, y + up));
      weights += weight;
    }
  // On something as thin as a texel, too few agree to be trusted.
  constexpr float kEnoughWeight = 5;
  return mix(1, sum / weights, saturate(weights * (1 / kEnoughWeight)));
}

void finishRow(HorizonSearch& search, int row) {
  for (int column = 0; column < search.size.x; column += kLanes) {
    const int x = column + search.margin(), y = row + search.margin();
    const RowOfPoints points(search, x, y);
    Float share = points.isEmpty() ? 1 : blurredShare(points, x, y);
    share = search.exponent == 2 ? share * share : pow(share, search.exponent);
    glm::vec2* const to = &search.result(column, row);
    storeQuads({to, to + 4, to + 8, to + 12}, interleave<uint32_t, false>(points.distance, share));
    storeQuads({to + 2, to + 6, to + 10, to + 14}, interleave<uint32_t, true>(points.distance, share));
  }
}

}  // namespace
RASTRUM_WIDE_END

template <>
void searchHorizons<kSimd>(HorizonSearch& search, ThreadPool& threads) {
  constexpr int kStreak = 16;  // Neighbouring rows read much the same distances.
  threads.forEach(
      search.size.y + 2 * HorizonSearch::kBlurRadius,
      [&](size_t row, int) { searchRow(search, search.radius + int(row)); }, kStreak);
  threads.forEach(search.size.y, [&](size_t row, int) { finishRow(search, int(row)); }, kStreak);
}

}  // namespace rastrum
