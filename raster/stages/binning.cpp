#include "raster/stages/binning.h"

#include <algorithm>

#include "raster/prefetch.h"
#include "raster/thread_pool.h"

namespace rastrum {

void Bins::reset(const TileGrid& grid) {
  lists_.assign(grid.count(), {});
  slab_ = usedInSlab_ = 0;
}

void Bins::addPage(List& list) {
  if (slab_ < slabs_.size() && usedInSlab_ == slabs_[slab_].size()) {
    ++slab_;
    usedInSlab_ = 0;
  }
  constexpr size_t kFirstSlabPages = 256;
  if (slab_ == slabs_.size()) slabs_.emplace_back(kFirstSlabPages << std::min<size_t>(2 * slab_, 6));

  Page* page = &slabs_[slab_][usedInSlab_++];
  if (usedInSlab_ + 1 < slabs_[slab_].size()) prefetch(page[2]);
  page->next = nullptr;
  (list.last != nullptr ? list.last->next : list.first) = page;
  list.last = page;
  list.next = page->entries.data();
  ++list.pages;
}

// Walks one thread's list for one tile. Between calls it rests on a chunk's mark.
class Bins::Reader {
 public:
  void open(const List& list) {
    list_ = &list;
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
        *to++ = *entry;
      }
    }
    return to;
  }

 private:
  void enter(const Page* page) {
    page_ = page;
    if (page == nullptr) return;
    entry_ = page->entries.data();
    end_ = page == list_->last ? list_->next : entry_ + kPageEntries;
    if (page->next != nullptr) prefetch(*page->next);
  }

  const List* list_;
  const Page* page_;
  const BinnedPrimitive *entry_, *end_;
};

size_t mergeBins(std::span<const Bins> threads, int tile, LargeArray<BinnedPrimitive>& merged) {
  std::array<Bins::Reader, kMaxThreads> readers;
  auto end = readers.begin();
  size_t pages = 0;
  for (const Bins& bins : threads) {
    const Bins::List& list = bins.lists_[tile];
    if (list.pages > 0) (end++)->open(list);
    pages += list.pages;
  }
  merged.ensureSize(pages * Bins::kPageEntries);

  BinnedPrimitive* next = merged.data();
  while (end != readers.begin()) {
    const auto earliest = std::ranges::min_element(readers.begin(), end, {}, &Bins::Reader::chunk);
    next = earliest->copyChunk(next);
    if (earliest->finished()) *earliest = *--end;
  }
  return next - merged.data();
}

}  // namespace rastrum
