#include "raster/fragment/interpolation.h"
#include "raster/geometry/projection.h"
#include "raster/geometry/vertex_input.h"
#include "raster/tile/edges.h"
#include "raster/trace/replay.h"

namespace rastrum::trace {
RASTRUM_WIDE_BEGIN
namespace {

void shadeCornersHere(const Draw& draw, uint32_t primitive, VertexPacket& packet) {
  fillConstants(draw, packet);
  shadePrimitive(draw, primitive, packet);
}

IntLanes outcodesHere(const Draw& draw, const VertexPacket& packet) {
  return lanes(outcodes(ClipVolume(draw), packet));
}

struct EdgeList {
  std::vector<EdgeFunction>* edges;

  void add(const EdgeLine& edge) const {
    const double a = firstLane(edge.a) / double{kSubpixels}, b = firstLane(edge.b) / double{kSubpixels};
    edges->push_back({a, b, -(a * firstLane(edge.through.x) + b * firstLane(edge.through.y)) / kSubpixels,
                      firstLane(edge.bias) == 0});
  }
};

template <int kCorners>
std::vector<EdgeFunction> edgesOfKind(const Draw& draw, const BinnedPrimitive& binned,
                                      const RecordUnit* records) {
  const auto primitive = loadPrimitives<kCorners>(
      draw, [&](int, int corner) { return recordAt(records, binned.vertices[corner]); });
  std::vector<EdgeFunction> edges;
  draw.coverageSamples() == 1 ? findEdges<1>(primitive, EdgeList{&edges})
                              : findEdges<kMaxSamples>(primitive, EdgeList{&edges});
  return edges;
}

template <int kCorners>
Weights weightsOfKind(const FragmentBatch& batch) {
  const WindowPrimitives<kCorners> primitives =
      PacketRecords<kCorners>(*batch.primitives, batch.quads).primitives();
  Weights out{};
  for (const Interpolation mode : {Interpolation::Perspective, Interpolation::Affine}) {
    auto& to = mode == Interpolation::Perspective ? out.perspective : out.affine;
    const Vec2 weights = barycentrics(primitives, batch.quads, batch.draw->coverageSamples(), mode);
    to = {lanes(1 - weights.x - weights.y), lanes(weights.x), lanes(weights.y)};
  }
  const Vec3 affine(load(out.affine[0]), load(out.affine[1]), load(out.affine[2]));
  store(out.inverseW, dot(timesInverseW(primitives, affine), Vec3(1)));

  if constexpr (kCorners == 3) {
    // A corner's weight is the pixel's share of its height above the opposite edge.
    const Float area = doubleArea(primitives);
    Float nearest = INFINITY;
    RASTRUM_UNROLL(i, 3, const WindowVertex& a = primitives.corner[(i + 1) % 3],
                   &b = primitives.corner[(i + 2) % 3];
                   nearest = min(nearest, component<i>(affine) * area / length(Vec2(a.x - b.x, a.y - b.y))));
    store(out.area, area / (2 * kSubpixels * kSubpixels));
    store(out.edgeDistance, nearest / kSubpixels);
  }
  return out;
}

}  // namespace
RASTRUM_WIDE_END

template <>
void shadeCorners<kSimd>(const Draw& draw, uint32_t primitive, VertexPacket& packet) {
  shadeCornersHere(draw, primitive, packet);
}

template <>
IntLanes outcodesOf<kSimd>(const Draw& draw, const VertexPacket& packet) {
  return outcodesHere(draw, packet);
}

template <>
std::vector<EdgeFunction> edgesOf<kSimd>(const Draw& draw, const BinnedPrimitive& primitive,
                                         const RecordUnit* records) {
  constexpr std::array kByCorners{edgesOfKind<1>, edgesOfKind<2>, edgesOfKind<3>};
  return kByCorners[draw.drawnCorners - 1](draw, primitive, records);
}

template <>
Weights weightsOf<kSimd>(const FragmentBatch& batch) {
  constexpr std::array kByCorners{weightsOfKind<1>, weightsOfKind<2>, weightsOfKind<3>};
  return kByCorners[batch.draw->drawnCorners - 1](batch);
}

}  // namespace rastrum::trace
