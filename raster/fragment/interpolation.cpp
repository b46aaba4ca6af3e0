#include "raster/fragment/interpolation.h"

#include <algorithm>
#include <bit>
#include <new>
#include <span>
#include <utility>

#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Which varyings of one half to interpolate, where they are in a record, and where they go.
struct VaryingLayout {
  uint64_t used;
  uint32_t firstUnit;
  uint32_t stride;  // From one packet's to the next's.
};

// Takes the next kCount floats of each corner's `values`, for the varyings of the lowest bits of `indices`.
template <int kCount>
RASTRUM_INLINE void mixAlongRun(const float* (&values)[3], uint64_t& indices, std::span<const Vec2> weights,
                                FloatLanes* varyings, size_t stride) {
  size_t index[kCount];
  Float first[kCount], toSecond[kCount], toThird[kCount];
  RASTRUM_UNROLL(i, kCount, index[i] = std::countr_zero(indices); indices &= indices - 1;
                 first[i] = values[0][i]; toSecond[i] = values[1][i] - first[i];
                 toThird[i] = values[2][i] - first[i]);
  RASTRUM_UNROLL(i, 3, values[i] += kCount);
  for (const Vec2& stored : weights) {
    const Vec2 each = stored;
    RASTRUM_UNROLL(i, kCount,
                   store(varyings[index[i]], interpolateCorners<3>(first[i], toSecond[i], toThird[i], each)));
    varyings += stride;
  }
}

// Packets in a row that are all of one triangle, whose corners can stay in registers.
template <Interpolation kMode>
void interpolateRun(const FragmentBatch& batch, VaryingLayout layout, size_t firstPacket, size_t count,
                    FloatLanes* varyings) {
  const Quad* quads = batch.quads + firstPacket * kQuads;
  const RecordUnit* records[3];
  WindowPrimitives<3> triangle;
  RASTRUM_UNROLL(i, 3, {
    records[i] = recordAt(batch.primitives->records, batch.primitives->list[quads->primitive()].vertices[i]);
    triangle.corner[i] = {records[i]->word[0], records[i]->word[1], 0, records[i]->word[3]};
  });

  Vec2 room[kBatchPackets];
  const std::span weights(room, count);
  for (Vec2& each : weights)
    each = barycentrics(triangle, std::exchange(quads, quads + kQuads), batch.draw->coverageSamples(), kMode);

  FloatLanes* const to = varyings + firstPacket * layout.stride;
  uint64_t rest = layout.used;
  const float* values[3];
  RASTRUM_UNROLL(i, 3, values[i] = records[i][layout.firstUnit].word);
  while (std::popcount(rest) >= 3) mixAlongRun<3>(values, rest, weights, to, layout.stride);
  RASTRUM_UNROLL(
      i, 2, if (std::popcount(rest) == i + 1) mixAlongRun<i + 1>(values, rest, weights, to, layout.stride));
}

// A packet between its weights and its varyings.
template <int kCorners>
struct WeighedPacket {
  Vec2 weights;
  PacketRecords<kCorners> records;
  FloatLanes* varyings;
};

// The first kCount floats of one unit of the records, into the varyings of the lowest bits of `indices`.
template <int kCount, int kCorners>
RASTRUM_INLINE void mixUnit(std::span<const WeighedPacket<kCorners>> packets, size_t unit, uint64_t indices) {
  size_t index[kCount];
  RASTRUM_UNROLL(i, kCount, index[i] = std::countr_zero(indices); indices &= indices - 1);
  for (const auto& packet : packets) {
    const Vec2 weights = packet.weights;
    FloatLanes* const varyings = packet.varyings;
    const Float first = packet.records.unit(0, unit);
    const Float toSecond = packet.records.unit(1 % kCorners, unit) - first,
                toThird = packet.records.unit(2 % kCorners, unit) - first;
    RASTRUM_UNROLL(
        i, kCount,
        store(varyings[index[i]], interpolateCorners<kCorners>(quadLane<i>(first), quadLane<i>(toSecond),
                                                               quadLane<i>(toThird), weights)));
  }
}

// Any packets. The weights have a loop of their own, so that nothing waits for their division.
template <int kCorners, Interpolation kMode>
void interpolateEachQuad(const FragmentBatch& batch, VaryingLayout layout, LaneBits chosen,
                         FloatLanes* varyings) {
  const PrimitiveTable table = *batch.primitives;
  WeighedPacket<kCorners> weighed[kBatchPackets];
  auto* end = weighed;
  for (const size_t packet : EachBit(chosen)) {
    const Quad* quads = batch.quads + packet * kQuads;
    const auto& records = *new (&end->records) PacketRecords<kCorners>(table, quads);
    end->varyings = varyings + packet * layout.stride;
    end++->weights = barycentrics(records.primitives(), quads, batch.draw->coverageSamples(), kMode);
  }

  const std::span<const WeighedPacket<kCorners>> packets(weighed, end);
  uint64_t rest = layout.used;
  size_t unit = layout.firstUnit;
  for (; std::popcount(rest) >= 4; ++unit) {
    mixUnit<4>(packets, unit, rest);
    RASTRUM_UNROLL(i, 4, rest &= rest - 1);
  }
  RASTRUM_UNROLL(i, 3, if (std::popcount(rest) == i + 1) mixUnit<i + 1>(packets, unit, rest));
}

// Packets whose every lane has a primitive of its own.
template <int kCorners, Interpolation kMode>
void interpolateEachPixel(const FragmentBatch& batch, VaryingLayout layout, FloatLanes* varyings) {
  const PrimitiveTable table = *batch.primitives;
  for (int packet = 0; packet < batch.packets; ++packet, varyings += layout.stride) {
    BinnedPrimitive binned[kLanes];
#pragma GCC unroll 16
    for (int lane = 0; lane < kLanes; ++lane)
      binned[lane] = table.list[uint32_t(batch.pixelIds[packet][lane]) >> 1];
    asm("" : "+m"(binned));  // Plain loads read them back more cheaply than the compiler would extract them.
    const auto primitives = loadPrimitives<kCorners>(*batch.draw, [&](int lane, int corner) {
      return recordAt(table.records, binned[lane].vertices[corner]);
    });
    const Vec2 weights =
        barycentrics(primitives, batch.quads + packet * kQuads, batch.draw->coverageSamples(), kMode);

    size_t unit = layout.firstUnit;
    for (uint64_t rest = layout.used; rest != 0; ++unit) {
      FourWords at[kCorners];
      RASTRUM_UNROLL(corner, kCorners, at[corner] = loadRecords([&](int lane) {
                                         return recordAt(table.records + unit, binned[lane].vertices[corner]);
                                       }));
      RASTRUM_UNROLL(
          i, 4, if (rest != 0) {
            const Float& first = at[0].word[i];
            store(varyings[std::countr_zero(rest)],
                  interpolateCorners<kCorners>(first, at[1 % kCorners].word[i] - first,
                                               at[2 % kCorners].word[i] - first, weights));
            rest &= rest - 1;
          });
    }
  }
}

// A bit for each packet that is all of the same primitive as the next one is.
LaneBits packetsLikeTheNext(const FragmentBatch& batch) {
  LaneBits alike = 0;
  int32_t nextId = kNoPrimitive;
  for (const Quad* quads = batch.quads + batch.packets * kQuads; quads != batch.quads;) {
    quads -= kQuads;
    const int32_t id = quads[0].id;
    const int32_t differences = (id ^ quads[1].id) | (id ^ quads[2].id) | (id ^ quads[3].id);
    alike = 2 * alike + ((differences | (id ^ nextId)) == 0);
    nextId = id | -int32_t(differences != 0);
  }
  return alike;
}

bool isAllOfOnePrimitive(const FragmentBatch& batch) {
  const Int id = batch.quads[0].id;
  if (batch.quads[batch.packets * kQuads - 1].id != batch.quads[0].id) return false;
  Int differences = 0;
  for (int packet = 0; packet < batch.packets; ++packet)
    differences = differences | (load(reinterpret_cast<const int32_t*>(batch.quads + packet * kQuads)) ^ id);
  return all(quadLane<0>(differences) == 0);
}

template <int kCorners, Interpolation kMode>
void interpolateSmooth(const FragmentBatch& batch, VaryingLayout layout, FloatLanes* varyings) {
  if (batch.pixelIds != nullptr) return interpolateEachPixel<kCorners, kMode>(batch, layout, varyings);
  LaneBits rest = firstLanes(batch.packets);
  if constexpr (kCorners == 3) {
    if (isAllOfOnePrimitive(batch)) return interpolateRun<kMode>(batch, layout, 0, batch.packets, varyings);
    const LaneBits alike = packetsLikeTheNext(batch);
    for (const size_t first : EachBit(alike & ~(alike << 1) & alike >> 1)) {
      const int count = std::countr_one(alike >> first) + 1;
      interpolateRun<kMode>(batch, layout, first, count, varyings);
      rest &= ~(firstLanes(count) << first);
    }
  }
  if (rest != 0) interpolateEachQuad<kCorners, kMode>(batch, layout, rest, varyings);
}

template <Interpolation kMode>
constexpr std::array kSmoothByCorners{interpolateSmooth<1, kMode>, interpolateSmooth<2, kMode>,
                                      interpolateSmooth<3, kMode>};

}  // namespace

void interpolate(const FragmentBatch& batch, FloatLanes* varyings) {
  const Draw& draw = *batch.draw;
  const auto& smooth = draw.state.interpolation == Interpolation::Perspective
                           ? kSmoothByCorners<Interpolation::Perspective>
                           : kSmoothByCorners<Interpolation::Affine>;
  const VaryingBits used = draw.shader.usedVaryings, varying = used & ~draw.shader.program->flatVaryings;
  const auto stride = uint32_t(draw.shader.program->varyingFloats);
  if (lowHalf(varying) != 0) smooth[draw.drawnCorners - 1](batch, {lowHalf(used), 1, stride}, varyings);
  if (highHalf(varying) != 0) [[unlikely]]
    smooth[draw.drawnCorners - 1](batch, {highHalf(used), 1 + unitsOfHalf(lowHalf(used)), stride},
                                  varyings + kHalfOfVaryings);
  if (draw.shader.qualifiedVaryings() != 0) interpolateQualified(batch, varyings);
}

RASTRUM_WIDE_END
}  // namespace rastrum
