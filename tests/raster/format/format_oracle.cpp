#include "tests/raster/format/format_oracle.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace oracle {
namespace {

double largestCode(const Field& field) {
  if (field.kind == Kind::Unorm15) return 32640;
  if (field.kind == Kind::Sqrt) return 1022;
  return std::exp2(field.kind == Kind::Snorm || field.kind == Kind::Sint ? field.bits - 1 : field.bits) - 1;
}

// Floats of 16, 11 and 10 bits have five of exponent.
int fractionBits(int bits) { return bits == 16 ? 10 : bits - 5; }

double smallFloatValue(int64_t code, int bits) {
  const int steps = 1 << fractionBits(bits), exponent = int(code / steps % 32);
  const double fraction = double(code % steps) / steps, sign = code >= 0x8000 ? -1 : 1;
  if (exponent == 31) return fraction == 0 ? sign * INFINITY : NAN;
  return sign * (exponent == 0 ? std::ldexp(fraction, -14) : std::ldexp(1 + fraction, exponent - 15));
}

double smallFloatCode(double value, int bits) {
  if (std::signbit(value)) return bits == 16 ? 0x8000 + smallFloatCode(-value, bits) : 0;
  const double steps = 1 << fractionBits(bits), infinity = 31 * steps;
  if (std::isinf(value)) return infinity;
  const int exponent = std::ilogb(std::max(value, 0x1p-14));
  return std::min((exponent + 14 + std::ldexp(value, -exponent)) * steps,
                  bits == 16 ? infinity : infinity - 1);
}

std::vector<PixelFormat> listFormats() {
  using enum rastrum::Format;
  using enum Kind;
  std::vector<PixelFormat> formats{
      {Bgra8, 4, {{Unorm, 16, 8}, {Unorm, 8, 8}, {Unorm, 0, 8}, {Unorm, 24, 8}}},
      {Rgb8, 4, {{Unorm, 0, 8}, {Unorm, 8, 8}, {Unorm, 16, 8}}},
      {Rgb565, 2, {{Unorm, 11, 5}, {Unorm, 5, 6}, {Unorm, 0, 5}}},
      {Rgba4, 2, {{Unorm, 12, 4}, {Unorm, 8, 4}, {Unorm, 4, 4}, {Unorm, 0, 4}}},
      {Rgb5A1, 2, {{Unorm, 11, 5}, {Unorm, 6, 5}, {Unorm, 1, 5}, {Unorm, 0, 1}}},
      {Rgb10A2, 4, {{Unorm, 0, 10}, {Unorm, 10, 10}, {Unorm, 20, 10}, {Unorm, 30, 2}}},
      {Rgb10A2ui, 4, {{Uint, 0, 10}, {Uint, 10, 10}, {Uint, 20, 10}, {Uint, 30, 2}}},
      {Srgb8, 4, {{Srgb, 0, 8}, {Srgb, 8, 8}, {Srgb, 16, 8}}},
      {Srgb8Alpha8, 4, {{Srgb, 0, 8}, {Srgb, 8, 8}, {Srgb, 16, 8}, {Unorm, 24, 8}}},
      {Rgba15, 8, {{Unorm15, 0, 16}, {Unorm15, 16, 16}, {Unorm15, 32, 16}, {Unorm15, 48, 16}}},
      {Rgb10Sqrt, 4, {{Sqrt, 0, 10}, {Sqrt, 10, 10}, {Sqrt, 20, 10}, {Unorm, 30, 1}}},
      {Rgb16f, 8, {{Float, 0, 16}, {Float, 16, 16}, {Float, 32, 16}}},
      {Rgb32f, 12, {{Float, 0, 32}, {Float, 32, 32}, {Float, 64, 32}}},
      {R11fG11fB10f, 4, {{Float, 0, 11}, {Float, 11, 11}, {Float, 22, 10}}}};
  const auto addFamily = [&](Kind kind, int bits, std::array<rastrum::Format, 3> ofOneTwoAndFour) {
    for (int member = 0; member < 3; ++member) {
      PixelFormat format{ofOneTwoAndFour[member], (bits << member) / 8, {}};
      for (int channel = 0; channel < 1 << member; ++channel)
        format.fields.push_back({kind, channel * bits, bits});
      formats.push_back(format);
    }
  };
  addFamily(Unorm, 8, {R8, Rg8, Rgba8});
  addFamily(Unorm, 16, {R16, Rg16, Rgba16});
  addFamily(Snorm, 8, {R8Snorm, Rg8Snorm, Rgba8Snorm});
  addFamily(Snorm, 16, {R16Snorm, Rg16Snorm, Rgba16Snorm});
  addFamily(Float, 16, {R16f, Rg16f, Rgba16f});
  addFamily(Float, 32, {R32f, Rg32f, Rgba32f});
  addFamily(Uint, 8, {R8ui, Rg8ui, Rgba8ui});
  addFamily(Uint, 16, {R16ui, Rg16ui, Rgba16ui});
  addFamily(Uint, 32, {R32ui, Rg32ui, Rgba32ui});
  addFamily(Sint, 8, {R8i, Rg8i, Rgba8i});
  addFamily(Sint, 16, {R16i, Rg16i, Rgba16i});
  addFamily(Sint, 32, {R32i, Rg32i, Rgba32i});
  return formats;
}

}  // namespace

int64_t Field::read(const std::byte* pixel) const {
  int64_t code = 0;
  for (int byte = (offset + bits - 1) / 8; byte >= offset / 8; --byte) code = code * 256 + int(pixel[byte]);
  const int64_t count = int64_t{1} << bits;
  code = (code >> offset % 8) % count;
  return (kind == Kind::Snorm || kind == Kind::Sint) && code >= count / 2 ? code - count : code;
}

// Into bits that are zero.
void Field::write(std::byte* pixel, int64_t code) const {
  code = (code & ((int64_t{1} << bits) - 1)) << offset % 8;
  for (int byte = offset / 8; code != 0; ++byte, code >>= 8) pixel[byte] |= std::byte(code);
}

double Field::valueOf(int64_t code) const {
  if (kind == Kind::Uint || kind == Kind::Sint) return double(code);
  if (kind == Kind::Float)
    return bits == 32 ? std::bit_cast<float>(uint32_t(code)) : smallFloatValue(code, bits);
  const double value = std::max(double(code) / largestCode(*this), -1.0);
  if (kind == Kind::Srgb) return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  return kind == Kind::Sqrt ? value * value : value;
}

double Field::codeOf(double value) const {
  // A half rounds towards zero.
  if (kind == Kind::Float && bits == 16)
    return std::floor(
        smallFloatCode(std::isfinite(value) ? std::clamp(value, -65504.0, 65504.0) : value, bits));
  if (kind == Kind::Float) return smallFloatCode(value, bits);
  const double largest = largestCode(*this);
  if (kind == Kind::Uint || kind == Kind::Sint)
    return std::clamp(value, kind == Kind::Sint ? -largest - 1 : 0, largest);
  value = std::isnan(value) ? 0 : std::clamp(value, kind == Kind::Snorm ? -1.0 : 0.0, 1.0);
  if (kind == Kind::Srgb)
    value = value <= 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
  return (kind == Kind::Sqrt ? std::sqrt(value) : value) * largest;
}

glm::dvec4 PixelFormat::decode(const std::byte* pixel) const {
  glm::dvec4 value(0, 0, 0, 1);
  for (int channel = 0; const Field& field : fields) value[channel++] = field.valueOf(field.read(pixel));
  return value;
}

void PixelFormat::encode(const glm::dvec4& value, std::byte* pixel) const {
  std::fill_n(pixel, bytes, std::byte());
  for (int channel = 0; const Field& field : fields) {
    const double wanted = value[channel++];
    field.write(pixel, field.kind == Kind::Float && field.bits == 32 ? std::bit_cast<uint32_t>(float(wanted))
                                                                     : std::llrint(field.codeOf(wanted)));
  }
}

const std::vector<PixelFormat>& everyFormat() {
  static const std::vector<PixelFormat> kAll = listFormats();
  return kAll;
}

const PixelFormat& pixelFormat(rastrum::Format id) {
  return *std::ranges::find(everyFormat(), id, &PixelFormat::id);
}

}  // namespace oracle
