#include "raster/geometry/binning.h"

#include <algorithm>
#include <bit>
#include <new>

#include "raster/memory/prefetch.h"
#include "raster/thread_pool.h"

namespace rastrum {

void Bins::reset(const TileGrid& grid) {
  lists_.assign(grid.count(), {});
  slab_ = usedInSlab_ = 0;
}

void Bins::addPage(List& list) {
  static_assert(sizeof(Page) == sizeof(BinnedPrimitive));
  constexpr size_t kFirstSlab = 8192, kLongestPage = 1024;
  const size_t length = std::clamp<size_t>(std::bit_ceil(list.capacity + 16U), 32, kLongestPage);
  if (slab_ < slabs_.size() && usedInSlab_ + length > slabs_[slab_].size()) {
    ++slab_;
    usedInSlab_ = 0;
  }
  if (slab_ == slabs_.size()) slabs_.emplace_back(kFirstSlab << std::min<size_t>(2 * slab_, 6));

  BinnedPrimitive* const start = &slabs_[slab_][usedInSlab_];
  usedInSlab_ += length;
  Page* const page = new (start) Page{nullptr, start + length};
  (list.last != nullptr ? list.last->next : list.first) = page;
  list.last = page;
  list.next = page->entries();
  list.end = page->end;
  list.capacity += length;
}

// Walks one thread's list for one tile. Between calls it rests on a chunk's mark.
class Bins::Reader {
 public:
  void open(const List& list) {
    list_ = &list;
    prefetch(list.first, std::min<size_t>(list.capacity, 32) * sizeof(BinnedPrimitive));
    enter(list.first);
  }

  bool finished() const { return page_ == nullptr; }
  uint32_t chunk() const { return entry_->vertices[0]; }

  BinnedPrimitive* copyChunk(BinnedPrimitive* to) {
    for (++entry_; page_ != nullptr; enter(page_->next)) {
      for (const BinnedPrimitive* entry = entry_; entry != end_; ++entry) {
        if (entry->drawAndFacing == kChunkMark) {
          entry_ = entry;
          return to;
        }
        __builtin_prefetch(entry + kLookAhead);
        *to++ = *entry;
      }
    }
    return to;
  }

 private:
  void enter(Page* page) {
    page_ = page;
    if (page == nullptr) return;
    entry_ = page->entries();
    end_ = page == list_->last ? list_->next : page->end;
    if (page->next != nullptr) prefetch(page->next, kLookAhead * sizeof(BinnedPrimitive));
  }

  // The entries were written a pass ago, and have left the cache.
  static constexpr size_t kLookAhead = 64;

  const List* list_;
  Page* page_;
  const BinnedPrimitive *entry_, *end_;
};

size_t mergeBins(std::span<const Bins> threads, int tile, LargeArray<BinnedPrimitive>& merged) {
  std::array<Bins::Reader, kMaxThreads> readers;
  auto end = readers.begin();
  size_t capacity = 0;
  for (const Bins& bins : threads) {
    const Bins::List& list = bins.lists_[tile];
    if (list.capacity > 0) (end++)->open(list);
    capacity += list.capacity;
  }
  merged.ensureSize(capacity);

  BinnedPrimitive* next = merged.data();
  while (end != readers.begin()) {
    const auto earliest = std::ranges::min_element(readers.begin(), end, {}, &Bins::Reader::chunk);
    next = earliest->copyChunk(next);
    if (earliest->finished()) *earliest = *--end;
  }
  return next - merged.data();
}

}  // namespace rastrum
