#include "raster/blit.h"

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
  forEachBand(size, threads, [&](int firstRow, int endRow) {
    for (int y = firstRow; y < endRow; ++y)
      convertPixels(from.first + y * from.pitch, from.layout, to.first + y * to.pitch, to.layout, size.x);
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
