// Encoding and decoding every format, on every target.
#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "raster/format/conversion.h"
#include "tests/raster/format/format_oracle.h"
#include "tests/raster/support/random.h"

namespace rastrum::test {
namespace {

using Bytes = std::vector<std::byte>;
using oracle::Field, oracle::Kind, oracle::PixelFormat;

// Also checks that all targets agree.
Bytes convert(const Bytes& pixels, const PixelFormat& from, const PixelFormat& to) {
  const size_t count = pixels.size() / from.bytes;
  Bytes first;
  for (const Simd simd : supportedSimd()) {
    Bytes result(count * to.bytes);
    dispatch(simd, [&]<Simd target>() {
      convertRowsAs<target>({pixels.data(), 0, layoutOf(from.id)}, {result.data(), 0, layoutOf(to.id)},
                            {count, 1});
    });
    if (first.empty()) first = result;
    CHECK((result == first));
  }
  return first;
}

const PixelFormat& widestLike(const PixelFormat& format) {
  const Kind kind = format.fields[0].kind;
  return oracle::pixelFormat(kind == Kind::Uint   ? Format::Rgba32ui
                             : kind == Kind::Sint ? Format::Rgba32i
                                                  : Format::Rgba32f);
}

// Each channel takes all its codes, out of step with the others. One of 32 bits takes a spread of them.
Bytes everyCode(const PixelFormat& format) {
  const int bits = std::ranges::max(format.fields, {}, &Field::bits).bits,
            count = bits == 32 ? 1001 : 1 << bits;
  Bytes pixels(size_t(count) * format.bytes);
  for (int64_t i = 0; i < count; ++i)
    for (const Field& field : format.fields)
      field.write(&pixels[i * format.bytes], (i + field.offset) * 0x9e3779b1);
  return pixels;
}

// Special values, values just around the middle between two codes, and any others.
std::vector<float> valuesToEncode(const Field& field, Random& random) {
  std::vector<float> values{0,     1,     0.5F,  1.001F, 1e-45F, 0x1p-25F, 0x1p-24F, 0x1p-14F,
                            65504, 65519, 65520, 3e9F,   3e38F,  INFINITY, NAN};
  for (int i = 0; i < 300; ++i) {
    const int code = random.between(0, (1 << field.bits) - 2);
    const auto middle = float((field.valueOf(code) + field.valueOf(code + 1)) / 2);
    values.insert(values.end(),
                  {middle, middle * 0.9999F, middle * 1.0001F, std::exp2(random.real(-27, 17))});
  }
  for (size_t i = values.size(); i-- > 0;) values.push_back(-values[i]);
  return values;
}

bool isRightCode(const Field& field, float value, int64_t code) {
  if (field.kind == Kind::Float)
    return std::isnan(value) ? code == 0x7e00 >> std::max(15 - field.bits, 0)
                             : code == std::llrint(field.codeOf(value));
  const double slack = field.kind == Kind::Srgb ? 1.0 / 12 : std::ldexp(1, field.bits - 23);
  return std::abs(double(code) - field.codeOf(value)) <= 0.5 + slack;
}

}  // namespace

TEST_CASE("every code of every format decodes to the specification's value, and encodes to itself again") {
  REQUIRE(oracle::everyFormat().size() == kFormats.size());
  for (const PixelFormat& format : oracle::everyFormat()) {
    CAPTURE(std::string(name(format.id)));
    REQUIRE(layoutOf(format.id).bytes == format.bytes);
    const PixelFormat& wide = widestLike(format);
    const Bytes pixels = everyCode(format), decoded = convert(pixels, format, wide),
                again = convert(decoded, wide, format);
    const Kind kind = format.fields[0].kind;
    const double tolerance = kind == Kind::Srgb                          ? 1.2e-4
                             : kind == Kind::Float || format.isInteger() ? 0
                                                                         : 2e-7;
    int wrong = 0, changed = 0;
    for (size_t i = 0; i < pixels.size() / format.bytes; ++i) {
      const glm::dvec4 expected = format.decode(&pixels[i * format.bytes]),
                       found = wide.decode(&decoded[i * wide.bytes]),
                       back = format.decode(&again[i * format.bytes]);
      for (int channel = 0; channel < 4; ++channel) {
        const double value = expected[channel];
        const auto isSame = [&](double other) {
          return other == value || (std::isnan(other) && std::isnan(value));
        };
        // Black and white are exact in every format.
        wrong += !isSame(found[channel]) &&
                 (value == 1 || !(std::abs(found[channel] - value) <= tolerance * std::abs(value)));
        changed += !isSame(back[channel]) && !((kind == Kind::Unorm15 || kind == Kind::Sqrt) && value > 1);
      }
    }
    CHECK(wrong == 0);
    CHECK(changed == 0);
  }
}

TEST_CASE(
    "a float encodes to the nearest code in range (a half towards zero), and a NaN of either sign to zero or "
    "to one NaN") {
  Random random(1);
  const PixelFormat& floats = oracle::pixelFormat(Format::Rgba32f);
  for (const PixelFormat& format : oracle::everyFormat()) {
    if (format.isInteger() || format.fields[0].bits == 32) continue;
    CAPTURE(std::string(name(format.id)));
    for (int channel = 0; const Field& field : format.fields) {
      const std::vector<float> values = valuesToEncode(field, random);
      Bytes pixels(values.size() * floats.bytes);
      for (size_t i = 0; i < values.size(); ++i)
        floats.fields[channel].write(&pixels[i * floats.bytes], std::bit_cast<uint32_t>(values[i]));
      const Bytes encoded = convert(pixels, floats, format);
      int wrong = 0;
      for (size_t i = 0; i < values.size(); ++i)
        wrong += !isRightCode(field, values[i], field.read(&encoded[i * format.bytes]));
      CHECK_MESSAGE(wrong == 0, "in channel ", channel);
      ++channel;
    }
  }
  const PixelFormat& halves = oracle::pixelFormat(Format::Rgba16f);
  Bytes nans(halves.bytes);
  halves.fields[0].write(nans.data(), 0xfe01);
  CHECK(floats.fields[0].read(convert(nans, halves, oracle::pixelFormat(Format::R32f)).data()) == 0x7fc00000);
}

TEST_CASE("each fast conversion gives what decoding and encoding give, in a row of any length") {
  using enum Format;
  Random random(2);
  for (const auto& [source, destination] : {std::pair{Rgb565, Rgba8},
                                            {Rgb565, Rgb8},
                                            {Rgba4, Rgba8},
                                            {Rgb5A1, Rgba8},
                                            {Rgba16f, Rgba8},
                                            {Rgba8, Bgra8},
                                            {R8, Rgba8},
                                            {Rg8, Rgba8},
                                            {Rgba8, R8},
                                            {R16, R32f},
                                            {Rgb10A2, R32f},
                                            {Rgba8, Rgb565},
                                            {Rgba8, Rg8},
                                            {Rg16, Rgba16},
                                            {Rg8Snorm, Rgba8Snorm},
                                            {R16f, Rgba16f},
                                            {Rgb32f, Rgba32f},
                                            {Rgba32f, Rgb32f},
                                            {Rg16f, Rg32f},
                                            {Rgb32f, Rgb16f},
                                            {Rgba32f, Rgba16f},
                                            {R32f, R16f}}) {
    const PixelFormat &from = oracle::pixelFormat(source), &to = oracle::pixelFormat(destination);
    for (int count = 1; count < 70; count += 4) {
      Bytes expected(size_t(count) * to.bytes), pixels(size_t(count) * from.bytes);
      for (int i = 0; i < count; ++i) {
        from.encode({random.real(-1, 1), random.real(0, 1), random.real(0, 2), random.real(0, 1)},
                    &pixels[i * from.bytes]);
        to.encode(from.decode(&pixels[i * from.bytes]), &expected[i * to.bytes]);
      }
      CHECK_MESSAGE((convert(pixels, from, to) == expected), std::string(name(source)), " to ",
                    std::string(name(destination)));
    }
  }
}

TEST_CASE("every code of a 16-bit pixel widens to the nearest byte") {
  const PixelFormat& to = oracle::pixelFormat(Format::Rgba8);
  for (const Format id : {Format::Rgb565, Format::Rgba4, Format::Rgb5A1}) {
    const PixelFormat& from = oracle::pixelFormat(id);
    const Bytes pixels = everyCode(from);
    Bytes expected(2 * pixels.size());
    for (size_t at = 0; at < pixels.size(); at += 2) to.encode(from.decode(&pixels[at]), &expected[2 * at]);
    CHECK_MESSAGE((convert(pixels, from, to) == expected), std::string(name(id)));
  }
}

TEST_CASE("an integer is held to the range of its new format, whether or not either has a sign") {
  for (const Format source : {Format::Rgba32i, Format::Rgba32ui, Format::Rgba8i, Format::Rgb10A2ui}) {
    const PixelFormat& from = oracle::pixelFormat(source);
    const Bytes pixels = everyCode(from);
    for (const PixelFormat& to : oracle::everyFormat()) {
      if (!to.isInteger()) continue;
      Bytes expected(pixels.size() / from.bytes * to.bytes);
      for (size_t i = 0; i < expected.size() / to.bytes; ++i)
        to.encode(from.decode(&pixels[i * from.bytes]), &expected[i * to.bytes]);
      CHECK_MESSAGE((convert(pixels, from, to) == expected), std::string(name(source)), " to ",
                    std::string(name(to.id)));
    }
  }
}

TEST_CASE("all 256 sRGB bytes become linear light by the specification's curve, and the nearest code to it") {
  const PixelFormat& srgb = oracle::pixelFormat(Format::Srgb8Alpha8);
  for (int byte = 0; byte < 256; ++byte)
    CHECK(srgbToLinear(uint8_t(byte)) == float(srgb.fields[0].valueOf(byte)));
  const Bytes pixels = everyCode(srgb);
  for (const Format id : {Format::Rgba15, Format::Rgb10Sqrt}) {
    const PixelFormat& to = oracle::pixelFormat(id);
    Bytes found(size_t{256} * to.bytes), expected = found;
    copyPixels({pixels.data(), 0, {256, 1}, srgb.id}, {found.data(), 0, {256, 1}, id});
    for (size_t i = 0; i < 256; ++i) to.encode(srgb.decode(&pixels[i * srgb.bytes]), &expected[i * to.bytes]);
    CHECK((found == expected));
  }
}

TEST_CASE("copyPixels follows flipped and partial views, and leaves the pixels around them alone") {
  const Image image = Random(1).noise({19, 3});
  Grid<glm::vec3> copy({22, 5}, glm::vec3(-1)), expected = copy;
  copyPixels(viewOf(image).flipped(), viewOf(copy).part({2, 1}, image.size()));
  for (int y = 0; y < 3; ++y)
    for (int x = 0; x < 19; ++x) expected(x + 2, 3 - y) = glm::vec3(image(x, y)) / 255.0F;
  CHECK((copy == expected));
}

TEST_CASE("a misused image view throws with its values") {
  Image image({4, 3}), other({4, 2});
  CHECK_THROWS_WITH(copyPixels(viewOf(image), viewOf(other)),
                    "cannot copy 4x3 pixels of 1 samples to 4x2 of 1");
  CHECK_THROWS_WITH(copyPixels(viewOf(image), viewOf(image, Format::R32i)),
                    "cannot convert Rgba8 to R32i: only one of them holds integers");
  CHECK_THROWS_WITH(viewOf(image, Format::R8), "a pixel of R8 has 1 bytes, but this image's have 4");
  CHECK_THROWS_WITH(viewOf(image).part({3, 0}, {2, 1}), "2x1 pixels at 3,0 are not within an image of 4x3");
}

}  // namespace rastrum::test
