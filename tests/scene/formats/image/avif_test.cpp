#include <avif/avif.h>

#include <memory>
#include <random>

#include "scene/image_file.h"
#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

struct AvifKind {
  int depth;
  avifPixelFormat format;
  avifMatrixCoefficients matrix;
  avifRange range;
  bool isPremultiplied = false;
};

// A file of noise whose planes are stored without loss, and libavif's own conversion of them.
std::pair<std::string, Image> avifOfNoise(const AvifKind& kind) {
  Image pixels({7, 5});
  std::mt19937 random(1);
  for (Rgba8& pixel : pixels.pixels()) pixel = Rgba8(random(), random(), random(), random() | 128);
  const std::unique_ptr<avifImage, void (*)(avifImage*)> image(avifImageCreate(7, 5, kind.depth, kind.format),
                                                               avifImageDestroy);
  image->matrixCoefficients = kind.matrix;
  image->yuvRange = kind.range;
  image->alphaPremultiplied = kind.isPremultiplied;
  avifRGBImage rgb;
  avifRGBImageSetDefaults(&rgb, image.get());
  rgb.depth = 8;
  rgb.avoidLibYUV = AVIF_TRUE;
  rgb.pixels = &pixels(0, 0).r;
  rgb.rowBytes = 4 * 7;
  REQUIRE(avifImageRGBToYUV(image.get(), &rgb) == AVIF_RESULT_OK);
  REQUIRE(avifImageYUVToRGB(image.get(), &rgb) == AVIF_RESULT_OK);

  const std::unique_ptr<avifEncoder, void (*)(avifEncoder*)> encoder(avifEncoderCreate(), avifEncoderDestroy);
  encoder->speed = AVIF_SPEED_FASTEST;
  encoder->minQuantizer = encoder->maxQuantizer = AVIF_QUANTIZER_LOSSLESS;
  encoder->minQuantizerAlpha = encoder->maxQuantizerAlpha = AVIF_QUANTIZER_LOSSLESS;
  avifRWData output = AVIF_DATA_EMPTY;
  REQUIRE(avifEncoderWrite(encoder.get(), image.get(), &output) == AVIF_RESULT_OK);
  const std::string file(asText({output.data, output.size}));
  avifRWDataFree(&output);
  return {file, pixels};
}

constexpr AvifKind kAvifKinds[] = {
    {8, AVIF_PIXEL_FORMAT_YUV420, AVIF_MATRIX_COEFFICIENTS_BT601, AVIF_RANGE_FULL},
    {8, AVIF_PIXEL_FORMAT_YUV444, AVIF_MATRIX_COEFFICIENTS_IDENTITY, AVIF_RANGE_FULL},
    {8, AVIF_PIXEL_FORMAT_YUV444, AVIF_MATRIX_COEFFICIENTS_YCGCO, AVIF_RANGE_FULL},
    {8, AVIF_PIXEL_FORMAT_YUV400, AVIF_MATRIX_COEFFICIENTS_UNSPECIFIED, AVIF_RANGE_LIMITED},
    {10, AVIF_PIXEL_FORMAT_YUV422, AVIF_MATRIX_COEFFICIENTS_BT709, AVIF_RANGE_LIMITED},
    {12, AVIF_PIXEL_FORMAT_YUV420, AVIF_MATRIX_COEFFICIENTS_BT2020_NCL, AVIF_RANGE_FULL, true},
};

}  // namespace

TEST_CASE("AVIF: each depth, subsampling, matrix and range gives libavif's colours to within rounding") {
  for (const AvifKind& kind : kAvifKinds) {
    INFO("kind ", &kind - kAvifKinds);
    const auto [file, expected] = avifOfNoise(kind);
    const Image decoded = decodeImage(asBytes(file), "a.avif");
    REQUIRE(decoded.size() == expected.size());
    int worst = 0;
    for (size_t i = 0; i < decoded.pixels().size(); ++i)
      for (int channel = 0; channel < 4; ++channel)
        worst = std::max(worst, std::abs(decoded.pixels()[i][channel] - expected.pixels()[i][channel]));
    CHECK(worst <= 1);
  }
}

TEST_CASE("AVIF: a file that is cut short is refused, and a long one's size is found") {
  const std::string file = avifOfNoise(kAvifKinds[0]).first;
  for (const size_t size : {size_t(20), size_t(100), file.size() - 10})
    CHECK_SAYS(errorOf([&] { decodeImage(asBytes(file).first(size), "a.avif"); }), "damaged");
  const ModelFolder folder;
  const std::string freeBox = std::string("\0\0\x80\0free", 8) + std::string(0x8000 - 8, 0);
  CHECK(claimedImageSize(folder.write("a.avif", file + freeBox)) == glm::ivec2(7, 5));
}

}  // namespace rastrum::test
