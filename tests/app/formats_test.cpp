#include <webp/demux.h>

#include "app/batch/comparison.h"
#include "app/formats/picture.h"
#include "scene/image_file.h"
#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

Image colorRamps(int blue) {
  Image image({61, 37});
  for (int y = 0; y < image.height(); ++y)
    for (int x = 0; x < image.width(); ++x) image(x, y) = Rgba8(4 * x, 6 * y, blue, 255);
  return image;
}

}  // namespace

TEST_CASE("a lossy format gives back a smooth picture to within 2 %") {
  ThreadPool threads(1);
  for (const PictureFormat format : {PictureFormat::Jpeg, PictureFormat::WebP, PictureFormat::Gif}) {
    const Image decoded = decodeImage(encodePicture(colorRamps(90), {format}, threads), "picture");
    REQUIRE((decoded.size() == colorRamps(90).size()));
    CHECK(Comparison(decoded, colorRamps(90)).error < 0.02);
  }
}

TEST_CASE("a GIF keeps a few colours and its holes exactly") {
  ThreadPool threads(1);
  Image image({200, 2}, Rgba8(0));
  for (int x = 0; x < image.width(); ++x) image(x, 0) = Rgba8(x % 50 * 5, x / 50 * 77, 3, 255);
  const Image decoded = decodeImage(encodePicture(image, {PictureFormat::Gif}, threads), "a.gif");
  CHECK(Comparison(decoded, image).differentPixels == 0);
}

TEST_CASE("a lossless WebP animation holds each frame, and its clock does not drift") {
  const auto movie = startMovie(colorRamps(0).size(), {PictureFormat::WebP, 100});
  for (int frame = 0; frame < 3; ++frame)
    movie->append(movie->pack(colorRamps(frame)), frame / 30.0, (frame + 1) / 30.0);
  const Bytes file = movie->finish();
  const WebPData data{file.data(), file.size()};
  const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  REQUIRE(decoder.get() != nullptr);
  int frame = 0;
  for (const int expectedEnd : {33, 67, 100}) {
    uint8_t* pixels = nullptr;
    int end = 0;
    REQUIRE(WebPAnimDecoderGetNext(decoder.get(), &pixels, &end));
    CHECK(end == expectedEnd);
    const Image expected = colorRamps(frame++);
    CHECK(std::memcmp(pixels, &expected(0, 0), expected.pixels().size_bytes()) == 0);
  }
}

}  // namespace rastrum::test
