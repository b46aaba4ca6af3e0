#include "scene/formats/image/yuv.h"

#include <glm/common.hpp>
#include <glm/mat3x3.hpp>

#include "scene/formats/binary.h"

namespace rastrum {
namespace {

constexpr int kIdentityMatrix = 0;

// From the shares that red and blue have in luma.
glm::mat3 fromYCbCr(float red, float blue) {
  const float green = 1 - red - blue;
  return {{1, 1, 1},
          {0, -2 * blue * (1 - blue) / green, 2 * (1 - blue)},
          {2 * (1 - red), -2 * red * (1 - red) / green, 0}};
}

glm::mat3 yuvToRgb(int matrix) {
  switch (matrix) {
    case kIdentityMatrix: return {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}};
    case 1: return fromYCbCr(0.2126F, 0.0722F);  // BT.709
    case 4: return fromYCbCr(0.30F, 0.11F);      // FCC
    case 2:                                      // Unspecified
    case 5:
    case 6: return fromYCbCr(0.299F, 0.114F);             // BT.601
    case 7: return fromYCbCr(0.212F, 0.087F);             // SMPTE 240
    case 8: return {{1, 1, 1}, {-1, 1, -1}, {1, 0, -1}};  // YCgCo
    case 9: return fromYCbCr(0.2627F, 0.0593F);           // BT.2020
    default: throw Error("the image has matrix coefficients {}, which are not supported", matrix);
  }
}

// A plane's value is (sample - zero) / span.
struct SampleRange {
  float zero, span;
};

void readSamples(const YuvPlane& plane, int y, int depth, SampleRange range, std::span<float> values) {
  const uint8_t* row = plane.bytes + y * plane.rowBytes;
  const float scale = 1 / range.span;
  for (size_t x = 0; x < values.size(); ++x)
    values[x] = (float(depth > 8 ? loadUnaligned<uint16_t>(row + 2 * x) : row[x]) - range.zero) * scale;
}

// A subsampled value lies between two pixels, so each pixel takes 3/4 of the nearest one and 1/4 of the next.
struct ChromaTaps {
  ChromaTaps(int pixel, int side, bool isSubsampled) : nearest(pixel), next(pixel) {
    if (!isSubsampled) return;
    nearest = pixel / 2;
    next = std::clamp(nearest + (pixel % 2 == 0 ? -1 : 1), 0, (side - 1) / 2);
  }

  int nearest, next;
};

// Gives a chroma plane's rows at the size of the image.
class ChromaRows {
 public:
  ChromaRows(const YuvImage& image, glm::ivec2 size, SampleRange range)
      : image_(image),
        size_(size),
        range_(range),
        nearest_(image.isSubsampled.x ? (size.x + 1) / 2 : size.x),
        next_(nearest_) {}

  void read(const YuvPlane& plane, int y, std::span<float> values) {
    const auto mix = [](float nearest, float next) { return nearest + (next - nearest) / 4; };
    const ChromaTaps rows(y, size_.y, image_.isSubsampled.y);
    readSamples(plane, rows.nearest, image_.depth, range_, nearest_);
    readSamples(plane, rows.next, image_.depth, range_, next_);
    std::ranges::transform(nearest_, next_, nearest_.begin(), mix);
    for (int x = 0; x < size_.x; ++x) {
      const ChromaTaps columns(x, size_.x, image_.isSubsampled.x);
      values[x] = mix(nearest_[columns.nearest], nearest_[columns.next]);
    }
  }

 private:
  const YuvImage& image_;
  glm::ivec2 size_;
  SampleRange range_;
  std::vector<float> nearest_, next_;
};

}  // namespace

void convertToRgba(const YuvImage& image, glm::ivec2 size, Rgba8* pixels) {
  const auto step = float(1 << (image.depth - 8));
  const SampleRange full{0, 256 * step - 1};
  const SampleRange lumaRange = image.isFullRange ? full : SampleRange{16 * step, 219 * step};
  const SampleRange chromaRange{128 * step, image.isFullRange ? full.span : 224 * step};
  ChromaRows chroma(image, size, image.matrix == kIdentityMatrix ? lumaRange : chromaRange);
  const bool isGrey = !image.blue.bytes || !image.red.bytes;
  const glm::mat3 toRgb = yuvToRgb(isGrey ? 1 : image.matrix);

  std::vector<float> luma(size.x), blue(size.x), red(size.x), alpha(size.x, 1);
  for (int y = 0; y < size.y; ++y) {
    readSamples(image.luma, y, image.depth, lumaRange, luma);
    if (image.alpha.bytes) readSamples(image.alpha, y, image.depth, full, alpha);
    if (!isGrey) {
      chroma.read(image.blue, y, blue);
      chroma.read(image.red, y, red);
    }
    for (int x = 0; x < size.x; ++x) {
      glm::vec3 color = toRgb * glm::vec3(luma[x], blue[x], red[x]);
      if (image.isPremultiplied && alpha[x] > 0) color /= alpha[x];
      *pixels++ = Rgba8(glm::clamp(glm::vec4(color, alpha[x]), 0.0F, 1.0F) * 255.0F + 0.5F);
    }
  }
}

}  // namespace rastrum
