// Cuts draws into jobs of even size, and gives each draw's vertices their place in memory.
// The cuts depend on the draws alone, never on the number of threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "raster/draw.h"

namespace rastrum {

// Vertices of one large draw, counted from its lowest.
struct VertexJob {
  uint32_t draw, first, count;
};

// Some primitives of one large draw, or several small draws whole. The vertices of small draws are shaded
// by the chunk itself, and so are still in the cache when it assembles them.
struct Chunk {
  uint32_t firstDraw, drawCount;
  bool isPartOfLargeDraw;
  uint32_t firstPrimitive, primitiveCount;
};

// Hi-Z and sorted blending serve one direction of depth in a pass: that of its first draw to have one.
bool hasReversedDepth(std::span<const Draw> draws);

class Schedule {
 public:
  // Plans as many draws as fit one partial render, from the front, and returns how many that is.
  size_t plan(std::span<const Draw> draws);

  std::span<const VertexJob> vertexJobs() const { return vertexJobs_; }
  std::span<const Chunk> chunks() const { return chunks_; }

  // In units of four floats.
  uint32_t firstRecord(size_t draw) const { return firstRecords_[draw]; }

  // Opaque draws in a row often differ only in their shaders. Set-up and coverage then take them as one, and
  // fill their lanes even if each draw has only a few primitives in a tile. This is the first draw of that
  // row.
  uint32_t firstAlike(size_t draw) const { return firstAlike_[draw]; }

  // Draws that blend by depth are sorted together if this is the same for them. Any other draw that writes
  // colour ends their row, even in the tiles that it does not touch.
  uint32_t sortedRow(size_t draw) const { return sortedRows_[draw]; }

  // See BinnedPrimitive. It is 0 unless some draw reads gl_PrimitiveID.
  int primitiveIdBits() const { return primitiveIdBits_; }

  size_t recordUnits() const { return recordUnits_; }

 private:
  void addLargeDraw(uint32_t index, const Draw& draw);

  std::vector<VertexJob> vertexJobs_;
  std::vector<Chunk> chunks_;
  std::vector<uint32_t> firstRecords_, firstAlike_, sortedRows_;
  size_t recordUnits_ = 0;
  int primitiveIdBits_ = 0;
};

}  // namespace rastrum
