// Binning: each primitive that survives culling is listed in every tile that it may touch.
//
// Each thread has lists of its own, so nothing is locked. A thread takes chunks in rising order and marks
// where each begins, so merging a tile's lists by chunk restores the order of submission.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "raster/geometry/vertex_records.h"
#include "raster/memory/large_array.h"
#include "raster/memory/prefetch.h"
#include "raster/simd/lanes.h"

namespace rastrum {

// Tiles are numbered in rows from the bottom left.
struct TileGrid {
  explicit TileGrid(glm::ivec2 pixels) : size((pixels + (kTileSide - 1)) / kTileSide) {}

  int count() const { return size.x * size.y; }
  int index(glm::ivec2 tile) const { return tile.y * size.x + tile.x; }
  glm::ivec2 origin(int index) const { return glm::ivec2(index % size.x, index / size.x) * kTileSide; }

  glm::ivec2 size;
};

struct BinnedPrimitive {
  // The vertex that gives flat varyings comes first. A triangle's run counter-clockwise.
  std::array<RecordIndex, 3> vertices;
  // From the lowest bit: whether it faces backwards, its gl_PrimitiveID, and its draw's place in the partial
  // render. The schedule says how many bits the id has, and takes only as many draws as fit the rest.
  uint32_t drawAndFacing;

  uint32_t draw(int idBits) const { return drawAndFacing >> (idBits + 1); }
  bool facesBack() const { return (drawAndFacing & 1) != 0; }
};

// The primitives of one tile, in order, and the records that they refer to.
struct PrimitiveTable {
  uint32_t drawOf(size_t primitive) const { return list[primitive].draw(idBits); }

  const BinnedPrimitive* list;
  const RecordUnit* records;
  int idBits = 0;
};

class alignas(64) Bins {
 public:
  void reset(const TileGrid& grid);

  void beginChunk(uint32_t chunk) { chunk_ = chunk; }

  void add(int tile, const BinnedPrimitive& primitive) {
    List& list = lists_[tile];
    if (list.chunk != chunk_) {
      list.chunk = chunk_;
      BinnedPrimitive& mark = append(list);
      mark.vertices[0] = chunk_;
      mark.drawAndFacing = kChunkMark;
    }
    append(list) = primitive;
  }

  // The same for up to 16 primitives, if they only need copying. Returns false if not.
  bool addAtOnce(int tile, const BinnedPrimitive* primitives, LaneBits chosen) {
    List& list = lists_[tile];
    BinnedPrimitive* next = list.next;
    if (list.chunk != chunk_ || list.end - next < std::popcount(chosen)) return false;
    prefetchToWrite(next + kLanes, kLanes * sizeof *next);
    for (const size_t lane : EachBit(chosen)) *next++ = primitives[lane];
    list.next = next;
    return true;
  }

  // Replaces `merged` with the primitives that all threads put in `tile`, and returns how many there are.
  friend size_t mergeBins(std::span<const Bins> threads, int tile, LargeArray<BinnedPrimitive>& merged);

 private:
  static constexpr uint32_t kChunkMark = UINT32_MAX;

  // A list is a chain of pages, which grow longer as it does. Each page's entries follow this header.
  struct alignas(16) Page {
    Page* next;
    BinnedPrimitive* end;

    BinnedPrimitive* entries() { return reinterpret_cast<BinnedPrimitive*>(this + 1); }
  };

  struct List {
    BinnedPrimitive *next = nullptr, *end = nullptr;  // The room in the last page.
    uint32_t chunk = kChunkMark;
    uint32_t capacity = 0;
    Page *first = nullptr, *last = nullptr;
  };

  class Reader;

  BinnedPrimitive& append(List& list) {
    if (list.next == list.end) [[unlikely]]
      addPage(list);
    prefetchToWrite(list.next + 8, 1);
    return *list.next++;
  }

  void addPage(List& list);

  std::vector<List> lists_;
  std::vector<LargeArray<BinnedPrimitive>> slabs_;
  size_t slab_ = 0, usedInSlab_ = 0;
  uint32_t chunk_ = 0;
};

size_t mergeBins(std::span<const Bins> threads, int tile, LargeArray<BinnedPrimitive>& merged);

}  // namespace rastrum
