// The varyings that are not simply taken at the pixel's centre with perspective. They are rare, so they are
// done afterwards, over what the fast forms left.
#include <algorithm>

#include "raster/fragment/interpolation.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

const float* varyingAt(const RecordUnit* record, size_t place) {
  return reinterpret_cast<const float*>(record + 1) + place;
}

// The centre if it is inside the triangle, and otherwise the sample that is deepest inside.
RASTRUM_INLINE Vec2 centroidOf(const WindowPrimitives<3>& triangles, const Quad* quads) {
  const auto depthInside = [&](const Vec2& within) RASTRUM_INLINE_LAMBDA {
    const Vec3 weights = screenBarycentrics(triangles, quads, kMaxSamples, within).ofCorners;
    return min(weights.x, min(weights.y, weights.z));
  };
  Vec2 best = centresWithinQuad();
  Float deepest = depthInside(best);
  const Mask isOutside = deepest < 0;
  for (int sample = 0; sample < kMaxSamples && any(isOutside); ++sample) {
    const Vec2 within = withinQuad(samplePosition(kMaxSamples, sample));
    const Float depth = depthInside(within);
    best = select(isOutside & (depth > deepest), within, best);
    deepest = max(deepest, depth);
  }
  return best;
}

template <int kCorners>
void interpolateAgain(const FragmentBatch& batch, VaryingBits chosen, Interpolation mode, bool atCentroid,
                      FloatLanes* varyings) {
  const BoundShader& shader = batch.draw->shader;
  for (int packet = 0; packet < batch.packets; ++packet, varyings += shader.program->varyingFloats) {
    const Quad* quads = batch.quads + packet * kQuads;
    const PacketRecords<kCorners> records(*batch.primitives, quads);
    Vec2 within = centresWithinQuad();
    if constexpr (kCorners == 3) {
      if (atCentroid) within = centroidOf(records.primitives(), quads);
    }
    const Vec2 weights =
        barycentrics(records.primitives(), quads, batch.draw->coverageSamples(), mode, within);
    for (const size_t index : EachBit(chosen)) {
      const size_t place = placeOfVarying(shader.usedVaryings, index);
      Float at[3];
      RASTRUM_UNROLL(corner, 3, at[corner] = spreadOverQuads([&](int quad) {
                                  return varyingAt(records.record(4 * quad, corner % kCorners), place);
                                }));
      store(varyings[index], interpolateCorners<kCorners>(at[0], at[1] - at[0], at[2] - at[0], weights));
    }
  }
}

void copyFlat(const FragmentBatch& batch, VaryingBits chosen, FloatLanes* varyings) {
  const BoundShader& shader = batch.draw->shader;
  const PrimitiveTable& table = *batch.primitives;
  const int provoking = batch.draw->isLineProvokedByStart() ? 1 : 0;  // Binning puts the last corner first.
  for (int packet = 0; packet < batch.packets; ++packet, varyings += shader.program->varyingFloats) {
    const Quad* quads = batch.quads + packet * kQuads;
    for (const size_t index : EachBit(chosen)) {
      const size_t place = placeOfVarying(shader.usedVaryings, index);
      store(varyings[index], spreadOverQuads([&](int quad) {
              return varyingAt(
                  recordAt(table.records, table.list[quads[quad].primitive()].vertices[provoking]), place);
            }));
    }
  }
}

}  // namespace

void interpolateQualified(const FragmentBatch& batch, FloatLanes* varyings) {
  const Draw& draw = *batch.draw;
  const Program& program = *draw.shader.program;
  const VaryingBits used = draw.shader.usedVaryings, affine = program.noPerspectiveVaryings,
                    centroid = draw.coverageSamples() > 1 ? program.centroidVaryings : 0;
  const auto redo = [&](VaryingBits chosen, Interpolation mode, bool atCentroid) {
    if ((chosen & used) != 0 && draw.drawnCorners > 1)
      (draw.drawnCorners == 2 ? interpolateAgain<2> : interpolateAgain<3>)(batch, chosen & used, mode,
                                                                           atCentroid, varyings);
  };
  redo(affine & ~centroid, Interpolation::Affine, false);
  redo(affine & centroid, Interpolation::Affine, true);
  redo(centroid & ~affine, draw.state.interpolation, true);
  if ((used & program.flatVaryings) != 0) copyFlat(batch, used & program.flatVaryings, varyings);
}

RASTRUM_WIDE_END
}  // namespace rastrum
