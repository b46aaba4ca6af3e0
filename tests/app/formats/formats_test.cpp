#include <webp/demux.h>

#include <functional>
#include <random>

#include "app/batch/comparison.h"
#include "app/formats/picture.h"
#include "app/formats/png.h"
#include "scene/camera_file.h"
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

Bytes wholeAnimation(const EncoderOptions& encoding, int frames, double fps,
                     const std::function<Image(int)>& frameOf) {
  const auto encoder = makeAnimationEncoder(frameOf(0).size(), encoding);
  Bytes file = encoder->lateHeader();
  const auto add = [&](const Bytes& bytes) { std::ranges::copy(bytes, std::back_inserter(file)); };
  for (int frame = 0; frame < frames; ++frame)
    add(encoder->append(encoder->encodeFrame(frameOf(frame)), (frame + 1) / fps));
  add(encoder->finish());
  std::ranges::copy(encoder->lateHeader(), file.begin());
  return file;
}

}  // namespace

TEST_CASE("another decoder reads back a PNG's pixels, and its bytes do not depend on the threads") {
  constexpr size_t kColorTypeOffset = 25;
  std::mt19937 random(1);
  ThreadPool one(1), three(3);
  for (const glm::ivec2 size : {glm::ivec2(1, 1), glm::ivec2(37, 101), glm::ivec2(500, 2)})
    for (const bool opaque : {true, false}) {
      Image image(size);
      for (Rgba8& pixel : image.pixels())
        pixel = Rgba8(random(), random(), random(), opaque ? 255 : random() % 255);
      const Bytes file = encodePng(image, one);
      CHECK(decodeImage(file, "a.png") == image);
      CHECK(file[kColorTypeOffset] == (opaque ? 2 : 6));
      CHECK(file == encodePng(image, three));
    }
}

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

TEST_CASE("a lossless WebP keeps even the colour of a clear pixel") {
  Image image = colorRamps(7);
  for (int x = 0; x < image.width(); ++x) image(x, 3).a = 0;
  CHECK(decodeImage(encodeWebP(image, 100), "a.webp") == image);
}

TEST_CASE("libwebp reads back each frame of an animation, whose clock does not drift") {
  const auto frameOf = [](int number) {
    Image image = colorRamps(number);
    if (number > 0) image(number, 0).a = 0;  // The frame before must not show through.
    return image;
  };
  for (const int quality : {100, 90}) {
    const Bytes file = wholeAnimation({PictureFormat::WebP, quality}, 3, 30, frameOf);
    const WebPData data{file.data(), file.size()};
    WebPBitstreamFeatures features{};
    WebPGetFeatures(file.data(), file.size(), &features);
    CHECK(features.has_alpha);
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    REQUIRE(decoder.get() != nullptr);
    for (int frame = 0; const int expectedEnd : {33, 67, 100}) {
      uint8_t* pixels = nullptr;
      int end = 0;
      REQUIRE(WebPAnimDecoderGetNext(decoder.get(), &pixels, &end));
      CHECK(end == expectedEnd);
      const Image expected = frameOf(frame);
      Image decoded(expected.size());
      std::memcpy(&decoded(0, 0).r, pixels, decoded.pixels().size_bytes());
      CHECK(Comparison(decoded, expected).error <= (quality == 100 ? 0 : 0.02));
      CHECK(decoded(frame, 0).a == expected(frame, 0).a);
      ++frame;
    }
    CHECK_FALSE(WebPAnimDecoderHasMoreFrames(decoder.get()));
  }
}

TEST_CASE("a second of GIF lasts a second at any rate, with no delay that a browser would stretch") {
  for (const int fps : {1, 24, 30, 50, 60, 240}) {
    const Bytes file =
        wholeAnimation({PictureFormat::Gif}, fps, fps, [](int) { return Image({2, 2}, Rgba8(255)); });
    // GIF89a, section 23: a graphic control extension has a byte of flags, then the delay in hundredths.
    constexpr std::string_view kControl = "\x21\xf9\x04";
    int frames = 0, hundredths = 0;
    for (size_t at = 0; (at = asText(file).find(kControl, at + 1)) != std::string_view::npos; ++frames) {
      CHECK(file[at + 4] >= 2);
      hundredths += file[at + 4];
    }
    CHECK(hundredths == 100);
    CHECK(frames == std::min(fps, 50));
  }
}

TEST_CASE("a second of WebP lasts a second at any rate, with no delay that a browser would stretch") {
  constexpr int kShortestDelay = 11;
  for (const int fps : {1, 60, 90, 91, 100, 120, 240, 1000}) {
    CAPTURE(fps);
    const Bytes file =
        wholeAnimation({PictureFormat::WebP, 100}, fps, fps, [](int) { return Image({2, 2}, Rgba8(255)); });
    const WebPData data{file.data(), file.size()};
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> demuxer(WebPDemux(&data), WebPDemuxDelete);
    REQUIRE(demuxer.get() != nullptr);
    int frames = 0, milliseconds = 0;
    for (WebPIterator frame; WebPDemuxGetFrame(demuxer.get(), frames + 1, &frame) != 0; ++frames) {
      CHECK(frame.duration >= kShortestDelay);
      milliseconds += frame.duration;
    }
    CHECK(milliseconds >= 1000);
    CHECK(milliseconds < 1000 + kShortestDelay);
    CHECK(frames == std::min(fps, 91));
  }
}

TEST_CASE("a camera with lens distortion is refused, and one whose distortion is zero is read") {
  const auto cameras = [](std::string_view atTop, std::string_view underOpenCv) {
    return readCameras(asBytes(fmt::format(R"({{"version": 1, "width": 4, "height": 4, {} "opencv": {{ {}
        "intrinsics": [[4, 0, 2], [0, 4, 2], [0, 0, 1]],
        "world_to_camera": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 5]]}}}})",
                                           atTop, underOpenCv)));
  };
  for (const char* value : {"0.1", "[0, 0, 0, 0, -1e-9]", "[[0, 0.2, 0, 0]]", R"({"k1": 0.1})"}) {
    const std::string member = fmt::format(R"("distortion": {},)", value);
    CHECK_SAYS(errorOf([&] { cameras(member, ""); }), "distortion");
    CHECK_SAYS(errorOf([&] { cameras("", member); }), "opencv.distortion");
  }
  for (const char* value : {"null", "0", "[]", "[0, -0.0, 0, 0]", "[[0, 0, 0, 0]]"}) {
    const std::string member = fmt::format(R"("distortion": {},)", value);
    CHECK(cameras(member, member).size() == 1);
  }
}

}  // namespace rastrum::test
