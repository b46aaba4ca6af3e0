#include "scene/image_file.h"

#include <stb_image_write.h>
#include <turbojpeg.h>
#include <webp/encode.h>

#include <algorithm>
#include <map>
#include <random>

#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

// Dark above and bright below, so that a flip shows. Each half is a whole block of a JPEG.
Image twoBands() {
  Image image({16, 32}, Rgba8(40, 80, 120, 255));
  std::ranges::fill(image.pixels().subspan(16 * 16), Rgba8(200, 240, 160, 255));
  return image;
}

std::map<std::string, std::string> inEachFormat(const Image& image) {
  std::map<std::string, std::string> files;
  const auto append = [](void* file, void* data, int size) {
    static_cast<std::string*>(file)->append(static_cast<char*>(data), size);
  };
  const int width = image.width(), height = image.height();
  const uint8_t* pixels = &image(0, 0).r;
  stbi_write_png_to_func(append, &files["png"], width, height, 4, pixels, 0);
  stbi_write_bmp_to_func(append, &files["bmp"], width, height, 4, pixels);
  stbi_write_tga_to_func(append, &files["tga"], width, height, 4, pixels);
  stbi_write_jpg_to_func(append, &files["jpeg"], width, height, 4, pixels, 100);
  uint8_t* webp = nullptr;
  const size_t size = WebPEncodeLosslessRGBA(pixels, width, height, 4 * width, &webp);
  append(&files["webp"], webp, int(size));
  WebPFree(webp);
  return files;
}

std::string imageError(const std::string& file) {
  return errorOf([&] { decodeImage(asBytes(file), "sign"); });
}

}  // namespace

TEST_CASE("each image format decodes to its pixels, with rows from the top") {
  const Image image = twoBands();
  for (const auto& [format, file] : inEachFormat(image)) {
    const Image decoded = decodeImage(asBytes(file), format);
    REQUIRE(decoded.size() == image.size());
    for (const int y : {0, 31}) CHECK(isNear(decoded(3, y), image(3, y), format == "jpeg" ? 3 : 0));
    CHECK(decoded(0, 0).a == 255);
  }
}

TEST_CASE("an image that is cut short, too large or no image is an error that names it") {
  for (const auto& [format, file] : inEachFormat(twoBands())) {
    INFO(std::string(format));
    CHECK_SAYS(imageError(file.substr(0, file.size() - 20)), "sign: ");
  }
  CHECK_SAYS(imageError("P5 16385 1 255\n"), "16385x1");
  CHECK_SAYS(imageError("P5 16384 16384 255\n"), "cut short");
  CHECK_SAYS(imageError("<html>"), "sign: not a PNG");
}

TEST_CASE("a Radiance pixel is its mantissas times two to its exponent less 136, packed or not") {
  const std::string packed =
      bytesOf<uint8_t>({2, 2, 0, 8, 8, 0, 1, 2, 3, 4, 5, 6, 128, 136, 64, 136, 0, 136, 129});
  std::string flat;
  for (int x = 0; x < 8; ++x) flat += bytesOf<uint8_t>({128, 0, 192, 138});
  const std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n" + packed + flat;
  const Grid<glm::vec3> image = decodeHdrImage(asBytes(file), "sky");
  CHECK(image(7, 0) == glm::vec3(1, 0.5, 0));
  CHECK(image(0, 1) == glm::vec3(512, 0, 768));
  for (size_t size = 0; size < file.size(); ++size)
    CHECK_SAYS(errorOf([&] { decodeHdrImage(asBytes(file).first(size), "sky"); }), "sky: ");
}

TEST_CASE("a header that claims far more than the data holds is refused") {
  std::map<std::string, std::string> files = inEachFormat(twoBands());
  const std::string padding(140'000, '\1'), side("\x00\x40", 2);
  CHECK_SAYS(imageError(files["tga"].replace(12, 4, side + side) + padding), "damaged or cut short");
  std::string& jpeg = files["jpeg"];
  CHECK_SAYS(imageError(jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\x3F\xFF\x3F\xFF") + padding),
             "damaged or cut short");
  CHECK_SAYS(imageError(files["png"].replace(33, 4, "\x7F\x7F\x7F\x7F")), "damaged or cut short");
  CHECK_SAYS(imageError(files["png"].replace(16, 8, std::string("\0\1\0\0\0\1\0\0", 8))), "65536x65536");
  CHECK_SAYS(imageError(files["webp"].replace(21, 4, "\xFE\xBF\xFF\x0F").substr(0, 40)), "sign: ");
  CHECK_SAYS(errorOf([] { decodeHdrImage(asBytes("#?RADIANCE\n\n-Y 16384 +X 16384\n"), "sky"); }),
             "cut short");
  CHECK_SAYS(errorOf([] { decodeHdrImage(asBytes("#?RADIANCE\n\n-Y 9 +X 99999999999\n"), "sky"); }),
             "each side");
}

TEST_CASE("a PNG cannot unpack to much more than its header needs") {
  std::string png = inEachFormat(Image({1024, 512}))["png"];
  CHECK_SAYS(imageError(png.replace(16, 8, std::string("\0\0\0\1\0\0\0\1", 8))), "damaged");
}

TEST_CASE("a PNG's data may begin with an empty chunk") {
  const std::string empty("\0\0\0\0IDAT\x35\xAF\x06\x1E", 12);
  CHECK(decodeImage(asBytes(inEachFormat(twoBands())["png"].insert(33, empty)), "sign") == twoBands());
}

TEST_CASE("a PNM of 16 bits is refused") {
  CHECK_SAYS(imageError("P5 2 2 65535\n01234567"), "8 bits per channel");
}

TEST_CASE("padding in a JPEG is forgiven, and does not hide an early end") {
  std::string jpeg = inEachFormat(twoBands())["jpeg"];
  const Image clean = decodeImage(asBytes(jpeg), "sign");
  jpeg.insert(jpeg.find("\xFF\xDB"), "padding");
  CHECK(decodeImage(asBytes(jpeg), "sign") == clean);
  CHECK_SAYS(imageError(jpeg.substr(0, jpeg.size() - 20)), "cut short");
}

TEST_CASE("a JPEG that lacks only its end marker is whole, and one that lacks more is not") {
  Image noise({24, 24});
  std::mt19937 random(1);
  for (Rgba8& pixel : noise.pixels()) pixel = Rgba8(random(), random(), random(), 255);
  for (const char* padding : {"", "padding"}) {
    std::string jpeg = inEachFormat(noise)["jpeg"];
    const Image whole = decodeImage(asBytes(jpeg), "sign");
    jpeg.insert(jpeg.find("\xFF\xDB"), padding);
    for (const size_t lost : {1, 2})
      CHECK(decodeImage(asBytes(jpeg).first(jpeg.size() - lost), "sign") == whole);
    for (const size_t lost : {6, 100, 1000})
      CHECK_SAYS(imageError(jpeg.substr(0, jpeg.size() - lost)), "cut short");
  }
  const std::string jpeg = inEachFormat(noise)["jpeg"];
  CHECK_SAYS(imageError(jpeg.substr(0, jpeg.size() - 100) + std::string(5000, 0)), "cut short");
}

TEST_CASE("a JPEG's size is found behind any amount of metadata") {
  std::string jpeg = inEachFormat(twoBands())["jpeg"];
  for (int i = 0; i < 4; ++i) jpeg.insert(2, "\xFF\xFE\xFF\xFF" + std::string(65533, 'x'));
  const ModelFolder folder;
  CHECK(claimedImageSize(folder.write("a.jpg", jpeg)) == glm::ivec2(16, 32));
}

TEST_CASE("a CMYK JPEG's colour is what its ink and its black both leave") {
  const Image inks({8, 8}, Rgba8(255, 100, 0, 102));
  tjhandle encoder = tjInitCompress();
  uint8_t* jpeg = nullptr;
  unsigned long size = 0;
  REQUIRE(tjCompress2(encoder, &inks(0, 0).r, 8, 0, 8, TJPF_CMYK, &jpeg, &size, TJSAMP_444, 100, 0) == 0);
  CHECK(isNear(decodeImage({jpeg, size}, "sign")(0, 0), {102, 40, 0}, 2));
  tjFree(jpeg);
  tjDestroy(encoder);
}

}  // namespace rastrum::test
