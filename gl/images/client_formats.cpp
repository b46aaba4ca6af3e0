// The `format` and `type` in which a program gives and takes pixels (section 3.7.2; OpenGL 4.6,
// section 8.4.4).
#include <algorithm>

#include "gl/core/context.h"

namespace rastrum::gl {
namespace {

// A bit for each kind of context.
using Apis = unsigned;
constexpr Apis kInEs = 1 << int(Api::Es), kInCompatibility = 1 << int(Api::Compatibility),
               kOnDesktop = kInCompatibility | 1 << int(Api::Core), kOutsideCore = kInEs | kInCompatibility,
               kEverywhere = kInEs | kOnDesktop;

// A `format`: the channel that each of a pixel's values goes to.
struct ChannelOrder {
  GLenum name;
  std::string_view channels;
  Apis apis = kEverywhere;
  bool isInteger = false;
};

constexpr ChannelOrder kChannelOrders[] = {{GL_RGBA, "rgba"},
                                           {GL_RGB, "rgb"},
                                           {GL_RG, "rg"},
                                           {GL_RED, "r"},
                                           {GL_BGRA, "bgra"},
                                           {GL_BGR, "bgr", kOnDesktop},
                                           {GL_GREEN, "g", kOnDesktop},
                                           {GL_BLUE, "b", kOnDesktop},
                                           {GL_ALPHA, "a"},
                                           {GL_LUMINANCE, "r", kOutsideCore},
                                           {GL_LUMINANCE_ALPHA, "ra", kOutsideCore},
                                           {GL_SRGB_EXT, "rgb", kInEs},
                                           {GL_SRGB_ALPHA_EXT, "rgba", kInEs},
                                           {GL_DEPTH_COMPONENT, "r"},
                                           {GL_DEPTH_STENCIL, "r"},
                                           {GL_STENCIL_INDEX, "r", kOnDesktop},
                                           {GL_RED_INTEGER, "r", kEverywhere, true},
                                           {GL_RG_INTEGER, "rg", kEverywhere, true},
                                           {GL_RGB_INTEGER, "rgb", kEverywhere, true},
                                           {GL_RGBA_INTEGER, "rgba", kEverywhere, true},
                                           {GL_BGRA_INTEGER, "bgra", kOnDesktop, true},
                                           {GL_BGR_INTEGER, "bgr", kOnDesktop, true},
                                           {GL_GREEN_INTEGER, "g", kOnDesktop, true},
                                           {GL_BLUE_INTEGER, "b", kOnDesktop, true},
                                           {GL_ALPHA_INTEGER, "a", kInCompatibility, true},
                                           {GL_LUMINANCE_INTEGER_EXT, "r", kInCompatibility, true},
                                           {GL_LUMINANCE_ALPHA_INTEGER_EXT, "ra", kInCompatibility, true}};

// A `type`: one value of a pixel or, if it is packed, all of them in their order.
struct PixelType {
  bool isPacked() const { return layout.channels[0].bits < 8 * layout.bytes; }
  bool isFloat() const {
    return layout.encoding == Encoding::Float || layout.encoding == Encoding::SharedExponent;
  }

  GLenum name;
  PixelLayout layout;
  Apis apis = kEverywhere;
};

constexpr auto kPixelTypes = [] {
  using enum Encoding;
  constexpr auto of = PixelLayout::of;
  constexpr auto packed = PixelLayout::packed;
  return std::to_array<PixelType>({
      {GL_UNSIGNED_BYTE, of(Unorm, 1, 8)},
      {GL_BYTE, of(Snorm, 1, 8)},
      {GL_UNSIGNED_SHORT, of(Unorm, 1, 16)},
      {GL_SHORT, of(Snorm, 1, 16)},
      {GL_UNSIGNED_INT, of(Unorm, 1, 32)},
      {GL_INT, of(Snorm, 1, 32)},
      {GL_HALF_FLOAT, of(Float, 1, 16)},
      {GL_FLOAT, of(Float, 1, 32)},
      {GL_UNSIGNED_SHORT_5_6_5, layoutOf(Format::Rgb565)},
      {GL_UNSIGNED_SHORT_4_4_4_4, layoutOf(Format::Rgba4)},
      {GL_UNSIGNED_SHORT_5_5_5_1, layoutOf(Format::Rgb5A1)},
      {GL_UNSIGNED_INT_2_10_10_10_REV, layoutOf(Format::Rgb10A2)},
      {GL_UNSIGNED_INT_10F_11F_11F_REV, layoutOf(Format::R11fG11fB10f)},
      {GL_UNSIGNED_INT_5_9_9_9_REV, packed(SharedExponent, 4, {0, 9}, {9, 9}, {18, 9}, {})},
      {GL_UNSIGNED_INT_24_8, {Unorm, 4, {Channel{8, 24}}}},
      {GL_FLOAT_32_UNSIGNED_INT_24_8_REV, {Float, 8, {Channel{0, 32}}}},
      {GL_UNSIGNED_BYTE_3_3_2, packed(Unorm, 1, {5, 3}, {2, 3}, {0, 2}, {}), kOnDesktop},
      {GL_UNSIGNED_BYTE_2_3_3_REV, packed(Unorm, 1, {0, 3}, {3, 3}, {6, 2}, {}), kOnDesktop},
      {GL_UNSIGNED_SHORT_5_6_5_REV, packed(Unorm, 2, {0, 5}, {5, 6}, {11, 5}, {}), kOnDesktop},
      {GL_UNSIGNED_SHORT_4_4_4_4_REV, of(Unorm, 4, 4), kOnDesktop},
      {GL_UNSIGNED_SHORT_1_5_5_5_REV, packed(Unorm, 2, {0, 5}, {5, 5}, {10, 5}, {15, 1}), kOnDesktop},
      {GL_UNSIGNED_INT_8_8_8_8, packed(Unorm, 4, {24, 8}, {16, 8}, {8, 8}, {0, 8}), kOnDesktop},
      {GL_UNSIGNED_INT_8_8_8_8_REV, of(Unorm, 4, 8), kOnDesktop},
      {GL_UNSIGNED_INT_10_10_10_2, packed(Unorm, 4, {22, 10}, {12, 10}, {2, 10}, {0, 2}), kOnDesktop},
  });
}();

// Null if the table has none.
const auto* findRow(const auto& table, GLenum name, Apis apis = kEverywhere) {
  const auto found = std::ranges::find_if(
      table, [&](const auto& row) { return row.name == name && (row.apis & apis) != 0; });
  return found != std::end(table) ? &*found : nullptr;
}

// Table 8.5 of OpenGL 4.6.
void checkDesktopPair(const ChannelOrder& order, const PixelType& type) {
  if (order.isInteger && type.isFloat()) refuseEnum("type of integers", type.name);
  if (order.name == GL_DEPTH_STENCIL && !type.isPacked()) refuseEnum("type of depth with stencil", type.name);
  const auto& fields = type.layout.channels;
  const bool suits = fields[3].bits != 0   ? order.channels.size() == 4
                     : fields[2].bits != 0 ? order.channels == "rgb"
                                           : type.isPacked() == (order.name == GL_DEPTH_STENCIL);
  if (!suits)
    throw CallError(GL_INVALID_OPERATION, "{} cannot be packed as {}", enumName(order.name),
                    enumName(type.name));
}

}  // namespace

ClientFormat::ClientFormat(const Context& context, GLenum format, GLenum type)
    : format(format), type(type == GL_HALF_FLOAT_OES && !context.isDesktop() ? GL_HALF_FLOAT : type) {
  const ChannelOrder* const order = findRow(kChannelOrders, format, 1U << int(context.api));
  const PixelType* const value = findRow(kPixelTypes, this->type, 1U << int(context.api));
  if (order == nullptr) refuseEnum("format of pixels", format);
  if (value == nullptr) refuseEnum("type of pixels", type);
  if (context.isDesktop()) checkDesktopPair(*order, *value);
}

bool ClientFormat::has(Aspect aspect) const {
  if (format == GL_DEPTH_STENCIL) return aspect != Aspect::Color;
  return aspect == (format == GL_DEPTH_COMPONENT ? Aspect::Depth
                    : format == GL_STENCIL_INDEX ? Aspect::Stencil
                                                 : Aspect::Color);
}

bool ClientFormat::isLuminance() const {
  return format == GL_LUMINANCE || format == GL_LUMINANCE_ALPHA || format == GL_LUMINANCE_INTEGER_EXT ||
         format == GL_LUMINANCE_ALPHA_INTEGER_EXT;
}

bool ClientFormat::convertsWith(const InternalFormat& other) const {
  if (!has(Aspect::Color)) return has(Aspect::Depth) && other.has(Aspect::Depth);
  return other.has(Aspect::Color) && other.isInteger() == findRow(kChannelOrders, format)->isInteger;
}

PixelLayout ClientFormat::layout(Aspect aspect) const {
  const ChannelOrder& order = *findRow(kChannelOrders, format);
  const PixelType& value = *findRow(kPixelTypes, type);
  PixelLayout layout{value.layout.encoding, value.isPacked() ? value.layout.bytes : 0};
  if (aspect == Aspect::Stencil && value.isPacked())
    return {Encoding::Uint, layout.bytes, {Channel{uint8_t(layout.bytes == 8 ? 32 : 0), 8}}};
  if ((order.isInteger || aspect == Aspect::Stencil) && !value.isFloat())
    layout.encoding = layout.encoding == Encoding::Snorm ? Encoding::Sint : Encoding::Uint;

  for (size_t index = 0; index < order.channels.size(); ++index) {
    Channel& channel = layout.channels[std::string_view("rgba").find(order.channels[index])];
    if (value.isPacked()) {
      channel = value.layout.channels[index];
    } else {
      channel = {uint8_t(8 * layout.bytes), value.layout.channels[0].bits};
      layout.bytes += value.layout.bytes;
    }
  }
  return layout;
}

int ClientFormat::typeBytes() const { return std::min(findRow(kPixelTypes, type)->layout.bytes, 4); }

}  // namespace rastrum::gl
