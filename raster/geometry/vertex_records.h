// Shaded vertices, as the later stages read them: one compact record each, all in one array.
//
// A record is a window position (x and y in sub-pixels, depth, 1/w) and then the varyings in use, padded to
// units of four floats. A point's own size takes one more.
// A vertex that needs clipping has no window position: in place of 1/w, which is positive, it has a sign bit
// and one bit for each plane that it is outside.
#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "raster/error.h"
#include "raster/memory/large_array.h"
#include "raster/program.h"
#include "raster/sample_grid.h"

namespace rastrum {

// Depth is held to its range for each sample. Until then it stays within this.
constexpr float kLargestDepth = 0x1p40F;

struct RecordUnit {
  float word[4];
};

// A record's place in the array. It counts half units, since x86 scales an index by up to 8 bytes for free.
using RecordIndex = uint32_t;

constexpr RecordIndex recordIndex(size_t units) { return RecordIndex(2 * units); }

inline const RecordUnit* recordAt(const RecordUnit* records, RecordIndex index) {
  return reinterpret_cast<const RecordUnit*>(reinterpret_cast<const uint64_t*>(records) + index);
}

// Where a varying is in a record, in floats from the end of the position.
constexpr size_t placeOfVarying(VaryingBits used, size_t index) {
  const VaryingBits before = used & firstVaryings(index);
  return index < kHalfOfVaryings ? std::popcount(lowHalf(before))
                                 : 4 * unitsOfHalf(lowHalf(used)) + std::popcount(highHalf(before));
}

class VertexRecords {
 public:
  // The first `shadedUnits` belong to the vertex shader. The rest is for the clipper.
  void reset(size_t shadedUnits) {
    constexpr size_t kLeastRoomForClipping = 1 << 14;
    const size_t needed = std::max(shadedUnits + kLeastRoomForClipping, overflowed() ? used_.load() : 0);
    if (needed > INT32_MAX / 5 * 4)
      throw Error("a draw needs {} MiB for its vertices, past the limit", needed >> 16);
    used_ = 0;
    units_.ensureSize(needed);
    used_ = shadedUnits;
  }

  std::optional<size_t> append(size_t units) {
    const size_t start = used_.fetch_add(units, std::memory_order_relaxed);
    if (start + units > units_.size()) return std::nullopt;
    return start;
  }

  bool overflowed() const { return used_ > units_.size(); }

  RecordUnit* data() { return units_.data(); }

 private:
  LargeArray<RecordUnit> units_;
  alignas(64) std::atomic<size_t> used_ = 0;
};

}  // namespace rastrum
