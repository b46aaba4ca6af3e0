#include "raster/target/sorted_blending.h"

#include <algorithm>
#include <span>

#include "raster/target/blending.h"
#include "raster/target/late_tests.h"
#include "raster/target/resolve.h"
#include "raster/trace/observed_output.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// One place in the order of 16 samples: which layer each of them has there.
struct Rank {
  Int order, layer;
};

RASTRUM_INLINE void putInOrder(Rank& first, Rank& second) {
  const Mask swaps =
      (second.order < first.order) | ((second.order == first.order) & (second.layer < first.layer));
  const Rank lower{select(swaps, second.order, first.order), select(swaps, second.layer, first.layer)};
  second = {select(swaps, first.order, second.order), select(swaps, first.layer, second.layer)};
  first = lower;
}

// A sorting network compares the same places whatever they hold, so it sorts all lanes at once. This is
// Batcher's merge exchange (Knuth, The Art of Computer Programming, volume 3, algorithm 5.2.2M).
void sortRanks(std::span<Rank> ranks) {
  const size_t count = ranks.size(), half = std::bit_ceil(count) / 2;
  Mask isUnsorted = Int(0) < 0;
  for (size_t i = 1; i < count; ++i) isUnsorted = isUnsorted | (ranks[i].order < ranks[i - 1].order);
  if (!any(isUnsorted)) return;

  for (size_t bit = half; bit > 0; bit /= 2) {
    for (size_t span = 2 * half, distance = bit, wanted = 0; span > bit;
         span /= 2, distance = span - bit, wanted = bit)
      for (size_t i = 0; i + distance < count; ++i)
        if ((i & bit) == wanted) putInOrder(ranks[i], ranks[i + distance]);
  }
}

// For each lane, one value from the layer that it names. `inFirst` is that value in the block's first layer.
RASTRUM_INLINE Float fromLayers(const FloatLanes& inFirst, const Int& layer) {
  constexpr int kStride = FragmentLayers::kLayerPitch * sizeof(FragmentLayer) / sizeof(float);
  if (all(layer == firstLane(layer))) return load(inFirst.data() + firstLane(layer) * kStride);
  return gather(inFirst.data(), layer * kStride + laneNumber());
}

Vec4 blendInOrder(const Tile& tile, const FragmentLayer& first, std::span<const Rank> ranks, int sample,
                  size_t block, Vec4 color) {
  for (const Rank& rank : ranks) {
    const Mask isThere = rank.order < FragmentLayer::kEmpty;
    if (!any(isThere)) break;
    Vec4 source;
    RASTRUM_UNROLL(i, 4, component<i>(source) = fromLayers(first.color[i], rank.layer));
    const Vec4 before = color;
    color = select(isThere, source + color * (1 - source.w), color);
    if (tile.observer != nullptr) [[unlikely]] {
      const Float ids = fromLayers(first.id, rank.layer);
      tile.observer->blended({block, sample, bits(isThere), lanes(floatBitsToInt(ids)),
                              asShown(tile, Vec4(before)), asShown(tile, Vec4(color))});
    }
  }
  return color;
}

void blendBlock(Tile& tile, int samples, size_t block) {
  const int count = std::ranges::max(std::exchange(tile.layers.heights[block], {}));
  const PixelLayout& layout = layoutOf(tile.layout->formats[0]);
  Tile::Plane* const planes = tile.color(0);
  // Away from edges, a pixel's samples have the same fragments in the same order, and share one result.
  const bool mayRepeat =
      samples > 1 && areSamplesAlike(planes, layout.words(), block) && tile.observer == nullptr;

  Rank room[2][kMaxSortedLayers];
  for (int sample = 0; sample < samples; ++sample) {
    const std::span ranks(room[sample % 2], count);
    for (int layer = 0; layer < count; ++layer)
      ranks[layer] = {load(tile.layers.at(layer, block).order[sample]), layer};
    sortRanks(ranks);

    bool repeats = mayRepeat && sample > 0;
    for (int i = 0; repeats && i < count; ++i) {
      const Rank &mine = ranks[i], &last = room[1 - sample % 2][i];
      repeats = !any((mine.layer != last.layer) |
                     ((mine.order == FragmentLayer::kEmpty) ^ (last.order == FragmentLayer::kEmpty)));
    }
    const size_t index = block * samples + sample;
    if (repeats) {
      for (int word = 0; word < layout.words(); ++word) planes[word][index] = planes[word][index - 1];
      continue;
    }
    const FourWords stored = loadWords(planes, layout.words(), index);
    const FourWords blended = encode(
        layout, blendInOrder(tile, tile.layers.at(0, block), ranks, sample, block, decode(layout, stored)));
    for (int word = 0; word < layout.words(); ++word)
      store(planes[word][index], floatBitsToInt(select(ranks[0].order < FragmentLayer::kEmpty,
                                                       blended.word[word], stored.word[word])));
  }
}

// Where the next fragment of one of a block's quads goes.
FragmentLayer& push(Tile& tile, int samples, size_t block, size_t quad) {
  FragmentLayers& layers = tile.layers;
  if (layers.heights[block][quad] == kMaxSortedLayers) blendBlock(tile, samples, block);
  const int tallest = std::ranges::max(layers.heights[block]), height = layers.heights[block][quad]++;
  layers.isEmpty = false;
  if (height < tallest) return layers.at(height, block);
  layers.makeRoom(height + 1);
  FragmentLayer& layer = layers.at(height, block);
  for (int sample = 0; sample < samples; ++sample) store(layer.order[sample], FragmentLayer::kEmpty);
  // Whatever the memory held might be slow to compute with.
  for (FloatLanes& channel : layer.color) store(channel, 0.0F);
  return layer;
}

}  // namespace

void addToLayers(Tile& tile, const Draw& draw, const Quad* quads, const FragmentResult& result,
                 const std::array<LaneBits, kMaxSamples>& passed) {
  Vec4 color = heldToRange(outputValue(result.outputs[0]), layoutOf(tile.layout->formats[0]).encoding);
  if (draw.state.blendOf(0).mixesAs(kAlphaBlend)) color = {color.rgb() * color.w, color.w};
  FragmentLayer packet;
  RASTRUM_UNROLL(i, 4, store(packet.color[i], component<i>(color)));
  store(packet.id, intBitsToFloat(quadField<0>(quads)));
  for (int sample = 0; sample < draw.samples; ++sample) {
    const Int depth = fragmentDepth(tile, draw, quads, result, sample);
    store(packet.order[sample], select(maskFromBits(passed[sample]), tile.hasReversedDepth ? depth : -depth,
                                       Int(FragmentLayer::kEmpty)));
  }

  for (size_t from = 0; from < kLanes; from += 4) {
    if (((passed[0] | passed[1] | passed[2] | passed[3]) >> from & 15) == 0) continue;
    const size_t offset = quads[from / 4].offset, to = offset % kLanes;
    FragmentLayer& layer = push(tile, draw.samples, offset / kLanes / draw.samples, to / 4);
    const auto copyQuad = [&](const auto& source, auto& destination) RASTRUM_INLINE_LAMBDA {
      storeQuadPart(&destination[to], loadQuadPart(&source[from]));
    };
    RASTRUM_UNROLL(i, 4, copyQuad(packet.color[i], layer.color[i]));
    for (int sample = 0; sample < draw.samples; ++sample) copyQuad(packet.order[sample], layer.order[sample]);
    copyQuad(packet.id, layer.id);
  }
}

void blendLayers(Tile& tile, int samples) {
  if (tile.layers.isEmpty) return;
  for (size_t block = 0; block < kTileBlocks; ++block)
    if (std::ranges::max(tile.layers.heights[block]) > 0) blendBlock(tile, samples, block);
  tile.layers.isEmpty = true;
}

RASTRUM_WIDE_END
}  // namespace rastrum
