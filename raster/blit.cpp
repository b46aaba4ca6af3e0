#include "raster/blit.h"

#include <cstring>

#include "raster/format/conversion.h"
#include "raster/texture/derived.h"
#include "raster/thread_pool.h"

namespace rastrum {
namespace {

// Calls job(firstRow, endRow) for bands that are each worth waking a thread for.
template <class Job>
void forEachBand(glm::ivec2 size, ThreadPool* threads, const Job& job) {
  constexpr int kPixelsInBand = 1 << 16;
  const int rows = kPixelsInBand / std::max(size.x, 1) + 1, bands = (size.y + rows - 1) / rows;
  if (threads == nullptr || bands < 4) return job(0, size.y);
  threads->forEach(bands,
                   [&](size_t band, int) { job(int(band) * rows, std::min(int(band + 1) * rows, size.y)); });
}

}  // namespace

void convertRows(const PixelRows<const std::byte>& from, const PixelRows<std::byte>& to, glm::ivec2 size,
                 ThreadPool* threads) {
  static const Simd kBest = bestSimd();
  forEachBand(size, threads, [&](int firstRow, int endRow) {
    if (from.layout == to.layout) {
      for (int y = firstRow; y < endRow; ++y)
        std::memcpy(to.first + y * to.pitch, from.first + y * from.pitch, size_t(size.x) * to.layout.bytes);
      return;
    }
    dispatch(kBest, [&]<Simd target>() {
      convertRowsAs<target>({from.first + firstRow * from.pitch, from.pitch, from.layout},
                            {to.first + firstRow * to.pitch, to.pitch, to.layout},
                            {size.x, endRow - firstRow});
    });
  });
}

void stretchPixels(const StretchSource& from, const PixelRows<std::byte>& to, glm::ivec2 size,
                   ThreadPool* threads) {
  static const Simd kBest = bestSimd();
  forEachBand(size, threads, [&](int firstRow, int endRow) {
    dispatch(kBest, [&]<Simd target>() { stretchRows<target>(from, to, size.x, firstRow, endRow); });
  });
}

}  // namespace rastrum
