#include "raster/schedule/schedule.h"

#include <algorithm>
#include <tuple>

#include "raster/memory/prefetch.h"

namespace rastrum {
namespace {

// Vertices or primitives in a job: some tens of microseconds of work.
constexpr uint32_t kJobSize = 4096;

// What a small draw costs before its first vertex, in the same unit.
constexpr uint32_t kDrawOverhead = 16;

// Records and bin entries in one partial render, at 16 bytes each: 256 MiB. A single draw may exceed it.
constexpr size_t kPartialRenderBudget = size_t{1} << 24;

size_t recordUnitsOf(const Draw& draw) { return size_t{draw.vertexCount} * draw.recordSize; }

// Vertices are written 16 at a time, so a job of fewer writes past its last record.
size_t spilledUnitsOf(const Draw& draw) {
  const uint32_t inLastJob = draw.vertexCount % kJobSize;
  return inLastJob > 0 && inLastJob < kLanes ? size_t{kLanes - inLastJob} * draw.recordSize : 0;
}

int idBitsOf(const Draw& draw) {
  return draw.shader.readsPrimitiveId ? int(std::bit_width(std::max(draw.primitivesPerInstance, 1U) - 1)) : 0;
}

bool coverAlike(const Draw& a, const Draw& b) {
  const auto coverage = [](const Draw& draw) {
    const DepthState& depth = draw.state.depth;
    return std::tie(draw.route, draw.bounds, depth.compare, depth.write, depth.offset.factor,
                    depth.offset.units, draw.state.multisamples);
  };
  return a.route == Route::Deferred && a.drawnCorners == 3 && b.drawnCorners == 3 &&
         coverage(a) == coverage(b);
}

}  // namespace

bool hasReversedDepth(std::span<const Draw> draws) {
  const auto first = std::ranges::find_if(draws, [](const Draw& draw) {
    return keepsLess(draw.state.depth.compare) || keepsGreater(draw.state.depth.compare);
  });
  return first != draws.end() && keepsGreater(first->state.depth.compare);
}

size_t Schedule::plan(std::span<const Draw> draws) {
  vertexJobs_.clear();
  chunks_.clear();
  firstRecords_.clear();
  firstAlike_.clear();
  sortedRows_.clear();
  recordUnits_ = 0;
  primitiveIdBits_ = 0;

  size_t primitives = 0, endOfSpill = 0;
  uint32_t chunkLoad = kJobSize, sortedRow = 0;
  for (uint32_t index = 0; index < draws.size(); ++index) {
    const Draw& draw = draws[index];
    if (constexpr uint32_t kAhead = 8; index + kAhead < draws.size()) prefetch(draws[index + kAhead]);
    primitives += draw.primitiveCount;
    if (index > 0 && recordUnits_ + recordUnitsOf(draw) + primitives > kPartialRenderBudget) break;
    const int idBits = std::max(primitiveIdBits_, idBitsOf(draw));
    if (index > 0 && index + 1 >= 1U << (31 - idBits)) break;
    primitiveIdBits_ = idBits;
    // A chunk shades its draws in order, so within it each may start where the one before spilled.
    const uint32_t load = std::max(draw.vertexCount, draw.primitiveCount);
    if (load > kJobSize || chunkLoad >= kJobSize) recordUnits_ = std::max(recordUnits_, endOfSpill);
    firstRecords_.push_back(uint32_t(recordUnits_));
    recordUnits_ += recordUnitsOf(draw);
    endOfSpill = std::max(endOfSpill, recordUnits_ + spilledUnitsOf(draw));
    firstAlike_.push_back(index > 0 && coverAlike(draws[index - 1], draw) ? firstAlike_.back() : index);
    sortedRows_.push_back(sortedRow += uint32_t(draw.endsSortedRow()));

    if (load > kJobSize) {
      addLargeDraw(index, draw);
      chunkLoad = kJobSize;
      continue;
    }
    if (chunkLoad >= kJobSize) {
      chunks_.push_back({.firstDraw = index});
      chunkLoad = 0;
    }
    ++chunks_.back().drawCount;
    chunkLoad += load + kDrawOverhead;
  }
  recordUnits_ = std::max(recordUnits_, endOfSpill);
  return firstRecords_.size();
}

void Schedule::addLargeDraw(uint32_t index, const Draw& draw) {
  for (uint32_t first = 0; first < draw.vertexCount; first += kJobSize)
    vertexJobs_.push_back({index, first, std::min(kJobSize, draw.vertexCount - first)});
  for (uint32_t first = 0; first < draw.primitiveCount; first += kJobSize)
    chunks_.push_back({index, 1, true, first, std::min(kJobSize, draw.primitiveCount - first)});
}

}  // namespace rastrum
