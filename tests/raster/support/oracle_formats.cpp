#include "tests/raster/support/oracle_formats.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <sstream>
#include <vector>

namespace oracle {
namespace {

const std::map<rastrum::Format, FormatRule>& rules() {
  using enum rastrum::Format;
  using enum Kind;
  // clang-format off
  static const std::map<rastrum::Format, FormatRule> all{
      {Rgba8, {Unorm, "r8g8b8a8"}}, {Rgb8, {Unorm, "r8g8b8x8"}}, {Rg8, {Unorm, "r8g8"}}, {R8, {Unorm, "r8"}},
      {Bgra8, {Unorm, "b8g8r8a8"}}, {Rgb10A2, {Unorm, "r10g10b10a2"}},
      {Rgba16, {Unorm, "r16g16b16a16"}}, {Rg16, {Unorm, "r16g16"}}, {R16, {Unorm, "r16"}},
      {Rgb565, {Unorm, "b5g6r5"}}, {Rgba4, {Unorm, "a4b4g4r4"}}, {Rgb5A1, {Unorm, "a1b5g5r5"}},
      {Rgba8Snorm, {Snorm, "r8g8b8a8"}}, {Rg8Snorm, {Snorm, "r8g8"}}, {R8Snorm, {Snorm, "r8"}},
      {Rgba16Snorm, {Snorm, "r16g16b16a16"}}, {Rg16Snorm, {Snorm, "r16g16"}}, {R16Snorm, {Snorm, "r16"}},
      {Srgb8Alpha8, {Srgb, "r8g8b8a8"}}, {Srgb8, {Srgb, "r8g8b8x8"}},
      {Rgba15, {Unorm15, "r16g16b16a16"}}, {Rgb10Sqrt, {Sqrt, "r10g10b10a1x1"}},
      {Rgba16f, {Float, "r16g16b16a16"}}, {Rgb16f, {Float, "r16g16b16x16"}}, {Rg16f, {Float, "r16g16"}},
      {R16f, {Float, "r16"}}, {R11fG11fB10f, {Float, "r11g11b10"}},
      {Rgba32f, {Float, "r32g32b32a32"}}, {Rgb32f, {Float, "r32g32b32"}}, {Rg32f, {Float, "r32g32"}},
      {R32f, {Float, "r32"}}, {Rgb10A2ui, {Uint, "r10g10b10a2"}},
      {Rgba8ui, {Uint, "r8g8b8a8"}}, {Rg8ui, {Uint, "r8g8"}}, {R8ui, {Uint, "r8"}},
      {Rgba16ui, {Uint, "r16g16b16a16"}}, {Rg16ui, {Uint, "r16g16"}}, {R16ui, {Uint, "r16"}},
      {Rgba32ui, {Uint, "r32g32b32a32"}}, {Rg32ui, {Uint, "r32g32"}}, {R32ui, {Uint, "r32"}},
      {Rgba8i, {Sint, "r8g8b8a8"}}, {Rg8i, {Sint, "r8g8"}}, {R8i, {Sint, "r8"}},
      {Rgba16i, {Sint, "r16g16b16a16"}}, {Rg16i, {Sint, "r16g16"}}, {R16i, {Sint, "r16"}},
      {Rgba32i, {Sint, "r32g32b32a32"}}, {Rg32i, {Sint, "r32g32"}}, {R32i, {Sint, "r32"}}};
  // clang-format on
  return all;
}

// Floats of 16, 11 and 10 bits all have 5 for the exponent, and the first has a sign.
int fractionBits(int bits) { return bits == 16 ? 10 : bits - 5; }

double smallFloat(int bits, uint32_t code) {
  const int length = fractionBits(bits), exponent = int(code >> length & 31),
            fraction = int(code) % (1 << length);
  if (exponent == 31 && fraction != 0) return NAN;
  const double size = exponent == 31 ? INFINITY
                                     : std::ldexp(fraction + (exponent > 0 ? 1 << length : 0),
                                                  std::max(exponent, 1) - 15 - length);
  return code >= 0x8000 ? -size : size;
}

}  // namespace

double lightOf(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}
double srgbOf(double light) {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

bool Expected::allows(const glm::dvec4& found) const {
  for (int i = 0; i < 4; ++i)
    if (error[i] < INFINITY && !(std::abs(found[i] - value[i]) <= error[i] + 1e-12)) return false;
  return true;
}

FormatRule::FormatRule(Kind kind, const std::string& layout) : kind(kind) {
  std::istringstream text(layout);
  int offset = 0, bits = 0;
  for (char name = 0; text >> name >> bits; offset += bits) {
    if (name == 'x') continue;
    const size_t channel = std::string_view("rgba").find(name);
    offsets_[channel] = offset;
    bits_[channel] = bits;
  }
  bytes = offset / 8;
}

Kind FormatRule::kindOf(int channel) const {
  return channel == 3 && (kind == Kind::Srgb || kind == Kind::Sqrt) ? Kind::Unorm : kind;
}

double FormatRule::codeOfOne(int channel) const {
  if (kindOf(channel) == Kind::Unorm15) return 32640;
  if (kindOf(channel) == Kind::Sqrt) return 1022;
  return double(int64_t{1} << (bits_[channel] - int(kind == Kind::Snorm || kind == Kind::Sint))) - 1;
}

double FormatRule::valueOf(int channel, uint32_t code) const {
  const int bits = bits_[channel];
  const double one = codeOfOne(channel), withSign = code > one ? code - 2 * (one + 1) : code;
  switch (kindOf(channel)) {
    case Kind::Uint: return code;
    case Kind::Sint: return withSign;
    case Kind::Snorm: return std::max(withSign / one, -1.0);
    case Kind::Srgb: return lightOf(code / one);
    case Kind::Sqrt: return code / one * (code / one);
    case Kind::Float: return bits == 32 ? std::bit_cast<float>(code) : smallFloat(bits, code);
    default: return code / one;
  }
}

glm::dvec4 FormatRule::read(const std::byte* pixel) const {
  glm::dvec4 color(0, 0, 0, 1);
  for (int channel = 0; channel < 4; ++channel) {
    if (bits_[channel] == 0) continue;
    const int first = offsets_[channel], last = first + bits_[channel] - 1;
    uint64_t word = 0;
    for (int byte = last / 8; byte >= first / 8; --byte) word = word << 8 | uint64_t(pixel[byte]);
    color[channel] = valueOf(channel, uint32_t((word >> first % 8) % (uint64_t{1} << bits_[channel])));
  }
  return color;
}

// `lean` is -1, 0 or 1: the way to go where the product has a choice.
double FormatRule::nearest(int channel, double value, double lean) const {
  const double one = codeOfOne(channel), unit = std::clamp(value, kind == Kind::Snorm ? -1.0 : 0.0, 1.0);
  const auto step = [&](double share, double slack) { return std::rint(share * one + lean * slack) / one; };
  switch (kindOf(channel)) {
    case Kind::Uint: return std::clamp(value, 0.0, one);
    case Kind::Sint: return std::clamp(value, -one - 1, one);
    case Kind::Srgb: return lightOf(step(srgbOf(unit), 1 / 12.0));
    case Kind::Sqrt: return std::pow(step(std::sqrt(unit), one * 2e-7), 2);
    case Kind::Float: break;
    default: return step(unit, one * 2e-7);
  }
  const int bits = bits_[channel];
  if (bits == 32) return float(value);
  if (bits < 16) value = std::max(value, 0.0);
  const double spacing = std::ldexp(1, std::max(std::ilogb(value), -14) - fractionBits(bits));
  if (bits == 16) return std::trunc(value / spacing + lean * 1e-3) * spacing;
  return std::rint(value / spacing + lean / 16.0) * spacing;
}

Expected FormatRule::stored(const Expected& color) const {
  Expected result{{0, 0, 0, 1}};
  for (int i = 0; i < 4; ++i) {
    if (bits_[i] == 0) continue;
    const double value = color.value[i], error = color.error[i];
    // Blending can run away in a float format. Nothing is asked of it after that.
    if (!isInteger() && !(std::abs(value) + error < 1000)) {
      result.error[i] = INFINITY;
      continue;
    }
    result.value[i] = nearest(i, value, 0);
    result.error[i] = std::max(nearest(i, value + error, 1) - result.value[i],
                               result.value[i] - nearest(i, value - error, -1));
  }
  return result;
}

std::span<const rastrum::Format> allFormats() {
  static std::vector<rastrum::Format> formats;
  if (formats.empty())
    for (const auto& [format, rule] : rules()) formats.push_back(format);
  return formats;
}

const FormatRule& ruleOf(rastrum::Format format) { return rules().at(format); }

}  // namespace oracle
