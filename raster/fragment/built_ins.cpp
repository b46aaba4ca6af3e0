#include "raster/fragment/built_ins.h"

#include "raster/fragment.h"
#include "raster/fragment/interpolation.h"
#include "raster/tile/coverage.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

template <int kCorners>
Int depthOfKind(const Draw& draw, const PrimitiveTable& table, const Quad* quads, SamplePosition within) {
  const DepthPlanes planes = depthPlanes(PacketRecords<kCorners>(table, quads).primitives(), draw);
  // By way of the tile's first pixel, to round exactly as coverage does.
  const Vec2 pixel = (quadCorners(quads) + withinQuad({0, 0})) * inPixels(1),
             origin = floor(pixel * (1.0F / kTileSide)) * kTileSide;
  const Float first = planes.at(origin.x + inPixels(within.x), origin.y + inPixels(within.y));
  return sampleDepth(first, planes.slopeX * (pixel.x - origin.x), planes.slopeY * (pixel.y - origin.y));
}

template <int kCorners>
Float inverseWOfKind(int samples, const PrimitiveTable& table, const Quad* quads) {
  const auto primitives = PacketRecords<kCorners>(table, quads).primitives();
  const ScreenBarycentrics weights = screenBarycentrics(primitives, quads, samples);
  return dot(timesInverseW(primitives, weights.ofCorners), Vec3(1)) / weights.sum;
}

void checkQuads(const FragmentBatch& batch, std::string_view function) {
  if (batch.pixelIds != nullptr) throw Error("a shader whose needsQuads() is false called {}()", function);
}

}  // namespace

Int depthInPacket(const Draw& draw, const PrimitiveTable& table, const Quad* quads, SamplePosition within) {
  constexpr std::array kByCorners{depthOfKind<1>, depthOfKind<2>, depthOfKind<3>};
  return kByCorners[draw.drawnCorners - 1](draw, table, quads, within);
}

void Fragment::setDepth(const Float& depth) const {
  if (!batch_.draw->shader.writesDepth)
    throw Error("{} called setDepth(), but its writesDepth() is not true", batch_.draw->shader.program->name);
  store(result_.depth, depth);
  result_.hasDepth = true;
}

Vec2 Fragment::position() const { return pixelCentres(quads()) * inPixels(1); }

Vec4 Fragment::coord() const {
  checkQuads(batch_, "coord");
  constexpr std::array kInverseW{inverseWOfKind<1>, inverseWOfKind<2>, inverseWOfKind<3>};
  return {
      position(),
      intBitsToFloat(depthInPacket(*batch_.draw, *batch_.primitives, quads(), samplePosition(1, 0))),
      kInverseW[batch_.draw->drawnCorners - 1](batch_.draw->coverageSamples(), *batch_.primitives, quads())};
}

Vec2 Fragment::pointCoord() const {
  checkQuads(batch_, "pointCoord");
  const PacketRecords<1> records(*batch_.primitives, quads());
  const WindowVertex centre = records.primitives().corner[0];
  const Float size = loadSizes<1>(*batch_.draw, [&](int lane, int) { return records.record(lane, 0); });
  const Vec2 offset = (pixelCentres(quads()) - Vec2(centre.x, centre.y)) / (size * kSubpixels);
  return {0.5F + offset.x,
          batch_.draw->state.pointOrigin == PointOrigin::UpperLeft ? 0.5F - offset.y : 0.5F + offset.y};
}

Int Fragment::primitiveId() const {
  if (!batch_.draw->shader.readsPrimitiveId)
    throw Error("{} called primitiveId(), but has a geometry shader or no readsPrimitiveId()",
                batch_.draw->shader.program->name);
  const PrimitiveTable& table = *batch_.primitives;
  const Float tags =
      batch_.pixelIds != nullptr
          ? loadRecords([&](int lane) {
              return table.list + (uint32_t(batch_.pixelIds[packet_][lane]) >> 1);
            }).word[3]
          : spreadOverQuads([&](int quad) {
              return reinterpret_cast<const float*>(&table.list[quads()[quad].primitive()].drawAndFacing);
            });
  return (floatBitsToInt(tags) >> 1) & firstLanes(table.idBits);
}

RASTRUM_WIDE_END
}  // namespace rastrum
