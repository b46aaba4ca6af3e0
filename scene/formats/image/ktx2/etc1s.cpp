#include "scene/formats/image/ktx2/etc1s.h"

#include <glm/vec3.hpp>
#include <optional>
#include <utility>

#include "scene/formats/image/ktx2/blocks.h"
#include "scene/formats/image/ktx2/huffman.h"

namespace rastrum::ktx2 {
namespace {

struct GlobalHeader {
  uint16_t endpointCount, selectorCount;
  uint32_t endpointsLength, selectorsLength, tablesLength, extendedLength;
};

struct ImageDescriptor {
  uint32_t flags;
  uint32_t colorOffset, colorLength, alphaOffset, alphaLength;
};

using Palette = std::array<Rgba8, 4>;  // An endpoint's colours, from the darkest.
using Selector = uint32_t;             // Two bits for each texel.

// ETC1 adds each of an intensity's modifiers to all channels of a colour of 5 bits.
Palette paletteOf(glm::ivec3 color, uint32_t intensity) {
  constexpr int kSmall[] = {2, 5, 9, 13, 18, 24, 33, 47}, kLarge[] = {8, 17, 29, 42, 60, 80, 106, 183};
  const auto shade = [&](int modifier) {
    return Rgba8(glm::clamp((color << 3 | color >> 2) + modifier, 0, 255), 255);
  };
  return {shade(-kLarge[intensity]), shade(-kSmall[intensity]), shade(kSmall[intensity]),
          shade(kLarge[intensity])};
}

// Each is a step from the one before. Dark, middling and bright channels have a code each.
std::vector<Palette> readPalettes(BitStream stream, size_t count) {
  const HuffmanCode dark(stream), middling(stream), bright(stream), intensityCode(stream);
  const bool isGrey = stream.read(1) != 0;
  std::vector<Palette> palettes(count);
  glm::ivec3 color(16);
  uint32_t intensity = 0;
  for (Palette& palette : palettes) {
    intensity = (intensity + intensityCode.decode(stream)) % 8;
    for (int channel = 0; channel < (isGrey ? 1 : 3); ++channel) {
      const HuffmanCode& code = color[channel] <= 9 ? dark : color[channel] <= 21 ? middling : bright;
      color[channel] = (color[channel] + int(code.decode(stream))) % 32;
    }
    palette = paletteOf(isGrey ? glm::ivec3(color.r) : color, intensity);
  }
  return palettes;
}

// A row is either a plain byte, or coded as the bits in which it differs from the selector before.
std::vector<Selector> readSelectors(BitStream stream, size_t count) {
  if (stream.read(2) != 0) refuseAsDamaged("its selectors have reserved bits set");
  std::optional<HuffmanCode> differences;
  if (stream.read(1) == 0) differences.emplace(stream);
  std::vector<Selector> selectors(count);
  for (size_t i = 0; i < count; ++i) {
    const bool isCoded = differences && i > 0;
    if (isCoded) selectors[i] = selectors[i - 1];
    for (int row = 0; row < 4; ++row)
      selectors[i] ^= (isCoded ? differences->decode(stream) % 256 : stream.read(8)) << 8 * row;
  }
  return selectors;
}

// What all slices share. The members are in the order of the stream.
struct SliceCodes {
  explicit SliceCodes(BitStream stream)
      : predictions(stream),
        endpointSteps(stream),
        selectors(stream),
        selectorRuns(stream),
        historySize(stream.read(13)) {}

  HuffmanCode predictions, endpointSteps, selectors, selectorRuns;
  size_t historySize;
};

constexpr uint64_t kShortestRun = 3;

// A block has the endpoint of a neighbour, or one that is a step from the last.
class EndpointIndices {
 public:
  EndpointIndices(const SliceCodes& codes, size_t endpointCount, int blocksInRow)
      : codes_(codes),
        count_(endpointCount),
        predictions_((blocksInRow + 1) / 2),
        row_(blocksInRow),
        above_(blocksInRow) {}

  size_t next(BitStream& stream, int x, int y) {
    enum Prediction : uint8_t { kLeft, kAbove, kAboveLeft, kStep };
    if (x == 0) row_.swap(above_);
    if (x % 2 == 0 && y % 2 == 0) predictions_[x / 2] = nextPredictions(stream);
    const uint32_t prediction = predictions_[x / 2] >> (y % 2 * 4 + x % 2 * 2) & 3;
    if (prediction == kStep) {
      last_ += codes_.endpointSteps.decode(stream);
      if (last_ >= count_) last_ -= count_;
    } else if ((x == 0 && prediction != kAbove) || (y == 0 && prediction != kLeft)) {
      refuseAsDamaged("an ETC1S block refers to one outside the image");
    } else if (prediction != kLeft) {
      last_ = above_[prediction == kAbove ? x : x - 1];
    }
    if (last_ >= count_) refuseAsDamaged("an ETC1S block has an unknown endpoint");
    return row_[x] = last_;
  }

 private:
  // One symbol serves 2x2 blocks, or starts a run of the symbol before.
  uint32_t nextPredictions(BitStream& stream) {
    constexpr uint32_t kRun = 256;
    if (repeats_ == 0) {
      const uint32_t symbol = codes_.predictions.decode(stream);
      if (symbol != kRun) return lastPredictions_ = symbol;
      repeats_ = kShortestRun + stream.readChunked(4);
    }
    --repeats_;
    return lastPredictions_;
  }

  const SliceCodes& codes_;
  size_t count_, last_ = 0;
  std::vector<uint32_t> predictions_;
  std::vector<size_t> row_, above_;
  uint32_t lastPredictions_ = 0;
  uint64_t repeats_ = 0;
};

// The symbols are the codebook's selectors, then the places in a history of recent ones, then one that starts
// a run of the history's first.
class SelectorIndices {
 public:
  SelectorIndices(const SliceCodes& codes, size_t selectorCount)
      : codes_(codes), count_(selectorCount), history_(codes.historySize), vacancy_(history_.size() / 2) {}

  size_t next(BitStream& stream) {
    if (repeats_ == 0) {
      const size_t symbol = codes_.selectors.decode(stream);
      if (symbol < count_) return remember(symbol);
      if (symbol != count_ + history_.size()) return recall(symbol - count_);
      constexpr uint32_t kLongRun = 63;
      const uint32_t run = codes_.selectorRuns.decode(stream);
      repeats_ = kShortestRun + (run == kLongRun ? stream.readChunked(7) : run);
    }
    --repeats_;
    return recall(0);
  }

 private:
  // New entries take turns in the history's second half.
  size_t remember(size_t index) {
    if (history_.empty()) return index;
    history_[vacancy_] = index;
    if (++vacancy_ == history_.size()) vacancy_ = history_.size() / 2;
    return index;
  }

  // An entry that is used moves halfway to the front.
  size_t recall(size_t place) {
    if (place >= history_.size()) refuseAsDamaged("an ETC1S block has an unknown selector");
    std::swap(history_[place], history_[place / 2]);
    return history_[place / 2];
  }

  const SliceCodes& codes_;
  size_t count_;
  std::vector<size_t> history_;
  size_t vacancy_;
  uint64_t repeats_ = 0;
};

struct Codebooks {
  std::vector<Palette> palettes;
  std::vector<Selector> selectors;
  SliceCodes codes;
};

Codebooks readCodebooks(ByteView globalData, size_t imageCount) {
  const auto header = recordAt<GlobalHeader>(globalData, 0, "global data");
  if (header.endpointCount == 0 || header.selectorCount == 0) refuseAsDamaged("a codebook is empty");
  uint64_t offset = sizeof(GlobalHeader) + imageCount * sizeof(ImageDescriptor);
  const auto nextSection = [&](uint32_t length) {
    return BitStream(rangeOf(globalData, std::exchange(offset, offset + length), length, "codebook"));
  };
  return {readPalettes(nextSection(header.endpointsLength), header.endpointCount),
          readSelectors(nextSection(header.selectorsLength), header.selectorCount),
          SliceCodes(nextSection(header.tablesLength))};
}

class Slice {
 public:
  Slice(ByteView bytes, const Codebooks& books, int blocksInRow)
      : stream_(bytes),
        books_(books),
        endpoints_(books.codes, books.palettes.size(), blocksInRow),
        selectors_(books.codes, books.selectors.size()) {}

  // Blocks come in rows from the top.
  TexelBlock nextBlock(int x, int y) {
    const Palette& palette = books_.palettes[endpoints_.next(stream_, x, y)];
    const Selector selector = books_.selectors[selectors_.next(stream_)];
    TexelBlock block;
    for (int texel = 0; texel < 16; ++texel) block[texel] = palette[selector >> 2 * texel & 3];
    return block;
  }

 private:
  BitStream stream_;
  const Codebooks& books_;
  EndpointIndices endpoints_;
  SelectorIndices selectors_;
};

}  // namespace

void decodeEtc1s(ByteView globalData, size_t imageCount, ByteView level, glm::ivec2 size, Rgba8* pixels) {
  const Codebooks books = readCodebooks(globalData, imageCount);
  const auto image = recordAt<ImageDescriptor>(globalData, sizeof(GlobalHeader), "image descriptor");
  Slice color(rangeOf(level, image.colorOffset, image.colorLength, "colour slice"), books,
              blockCount(size).x);
  Slice alpha(rangeOf(level, image.alphaOffset, image.alphaLength, "alpha slice"), books, blockCount(size).x);
  fillWithBlocks(size, pixels, [&](int x, int y) {
    TexelBlock block = color.nextBlock(x, y);
    if (image.alphaLength > 0) {
      const TexelBlock greys = alpha.nextBlock(x, y);
      for (int texel = 0; texel < 16; ++texel) block[texel].a = greys[texel].g;
    }
    return block;
  });
}

}  // namespace rastrum::ktx2
