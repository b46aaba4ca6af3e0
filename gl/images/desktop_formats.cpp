// The internal formats that desktop OpenGL has beyond those of OpenGL ES (OpenGL 3.3, tables 3.12 to 3.14).
#include <algorithm>
#include <vector>

#include "gl/core/context.h"

namespace rastrum::gl {
namespace {

// clang-format off
constexpr auto kDesktopFormats = [] {
  using enum Format;
  return std::to_array<InternalFormat>({
    // name                   base                storage      R   G   B   A   D   S  type
    {GL_RGBA16,               GL_RGBA,            Rgba16,      16, 16, 16, 16, 0,  0, {GL_UNSIGNED_SHORT}},
    {GL_RGB16,                GL_RGB,             Rgba16,      16, 16, 16, 0,  0,  0, {GL_UNSIGNED_SHORT}},
    {GL_RG16,                 GL_RG,              Rg16,        16, 16, 0,  0,  0,  0, {GL_UNSIGNED_SHORT}},
    {GL_R16,                  GL_RED,             R16,         16, 0,  0,  0,  0,  0, {GL_UNSIGNED_SHORT}},
    {GL_RGBA16_SNORM,         GL_RGBA,            Rgba16Snorm, 16, 16, 16, 16, 0,  0, {GL_SHORT}},
    {GL_RGB16_SNORM,          GL_RGB,             Rgba16Snorm, 16, 16, 16, 0,  0,  0, {GL_SHORT}},
    {GL_RG16_SNORM,           GL_RG,              Rg16Snorm,   16, 16, 0,  0,  0,  0, {GL_SHORT}},
    {GL_R16_SNORM,            GL_RED,             R16Snorm,    16, 0,  0,  0,  0,  0, {GL_SHORT}},
    {GL_RGB10,                GL_RGB,             Rgb10A2,     10, 10, 10, 0,  0,  0, {GL_UNSIGNED_SHORT}},
    {GL_DEPTH_COMPONENT32,    GL_DEPTH_COMPONENT, Depth,       0,  0,  0,  0,  32, 0, {GL_UNSIGNED_INT}},

    {GL_COMPRESSED_RED_RGTC1,                GL_RED,  Rgba8,       8, 0, 0, 0, 0, 0},
    {GL_COMPRESSED_SIGNED_RED_RGTC1,         GL_RED,  Rgba8Snorm,  8, 0, 0, 0, 0, 0},
    {GL_COMPRESSED_RG_RGTC2,                 GL_RG,   Rgba8,       8, 8, 0, 0, 0, 0},
    {GL_COMPRESSED_SIGNED_RG_RGTC2,          GL_RG,   Rgba8Snorm,  8, 8, 0, 0, 0, 0},
    {GL_COMPRESSED_RGB_S3TC_DXT1_EXT,        GL_RGB,  Rgba8,       5, 6, 5, 0, 0, 0},
    {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT,       GL_RGBA, Rgba8,       5, 6, 5, 1, 0, 0},
    {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT,       GL_RGBA, Rgba8,       5, 6, 5, 4, 0, 0},
    {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT,       GL_RGBA, Rgba8,       5, 6, 5, 8, 0, 0},
    {GL_COMPRESSED_SRGB_S3TC_DXT1_EXT,       GL_RGB,  Srgb8Alpha8, 5, 6, 5, 0, 0, 0},
    {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT, GL_RGBA, Srgb8Alpha8, 5, 6, 5, 1, 0, 0},
    {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT, GL_RGBA, Srgb8Alpha8, 5, 6, 5, 4, 0, 0},
    {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, GL_RGBA, Srgb8Alpha8, 5, 6, 5, 8, 0, 0},
  });
}();

// The compatibility profile's. Each is kept as the format in the first column is.
constexpr GLenum kLegacyBases[] = {GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY};
constexpr GLenum kLegacyFamilies[][5] = {
  {GL_RGBA8,        GL_ALPHA8,        GL_LUMINANCE8,        GL_LUMINANCE8_ALPHA8,         GL_INTENSITY8},
  {GL_RGBA16,       GL_ALPHA16,       GL_LUMINANCE16,       GL_LUMINANCE16_ALPHA16,       GL_INTENSITY16},
  {GL_SRGB8_ALPHA8, GL_NONE,          GL_SLUMINANCE8,       GL_SLUMINANCE8_ALPHA8,        GL_NONE},
  {GL_RGBA8_SNORM,  GL_ALPHA8_SNORM,  GL_LUMINANCE8_SNORM,  GL_LUMINANCE8_ALPHA8_SNORM,   GL_INTENSITY8_SNORM},
  {GL_RGBA16_SNORM, GL_ALPHA16_SNORM, GL_LUMINANCE16_SNORM, GL_LUMINANCE16_ALPHA16_SNORM, GL_INTENSITY16_SNORM},
  {GL_RGBA16F,      GL_ALPHA16F_ARB,  GL_LUMINANCE16F_ARB,  GL_LUMINANCE_ALPHA16F_ARB,    GL_INTENSITY16F_ARB},
  {GL_RGBA32F,      GL_ALPHA32F_ARB,  GL_LUMINANCE32F_ARB,  GL_LUMINANCE_ALPHA32F_ARB,    GL_INTENSITY32F_ARB},
  {GL_RGBA8UI,      GL_ALPHA8UI_EXT,  GL_LUMINANCE8UI_EXT,  GL_LUMINANCE_ALPHA8UI_EXT,    GL_INTENSITY8UI_EXT},
  {GL_RGBA16UI,     GL_ALPHA16UI_EXT, GL_LUMINANCE16UI_EXT, GL_LUMINANCE_ALPHA16UI_EXT,   GL_INTENSITY16UI_EXT},
  {GL_RGBA32UI,     GL_ALPHA32UI_EXT, GL_LUMINANCE32UI_EXT, GL_LUMINANCE_ALPHA32UI_EXT,   GL_INTENSITY32UI_EXT},
  {GL_RGBA8I,       GL_ALPHA8I_EXT,   GL_LUMINANCE8I_EXT,   GL_LUMINANCE_ALPHA8I_EXT,     GL_INTENSITY8I_EXT},
  {GL_RGBA16I,      GL_ALPHA16I_EXT,  GL_LUMINANCE16I_EXT,  GL_LUMINANCE_ALPHA16I_EXT,    GL_INTENSITY16I_EXT},
  {GL_RGBA32I,      GL_ALPHA32I_EXT,  GL_LUMINANCE32I_EXT,  GL_LUMINANCE_ALPHA32I_EXT,    GL_INTENSITY32I_EXT}};

// A format, and the names that get it too. A generic compressed one is left uncompressed.
struct Synonyms {
  GLenum format;
  std::array<GLenum, 3> unsized{}, sized{};
};

constexpr Synonyms kSynonyms[] = {
  {GL_RGBA8,                   {GL_RGBA, GL_COMPRESSED_RGBA, 4}, {GL_RGBA2}},
  {GL_RGB8,                    {GL_RGB, GL_COMPRESSED_RGB, 3},   {GL_R3_G3_B2, GL_RGB4, GL_RGB5}},
  {GL_RG8,                     {GL_RG, GL_COMPRESSED_RG}},
  {GL_R8,                      {GL_RED, GL_COMPRESSED_RED}},
  {GL_RGBA16,                  {},                               {GL_RGBA12}},
  {GL_RGB16,                   {},                               {GL_RGB12}},
  {GL_SRGB8_ALPHA8,            {GL_SRGB_ALPHA, GL_COMPRESSED_SRGB_ALPHA}},
  {GL_SRGB8,                   {GL_SRGB, GL_COMPRESSED_SRGB}},
  {GL_RGBA8_SNORM,             {GL_RGBA_SNORM}},
  {GL_RGB8_SNORM,              {GL_RGB_SNORM}},
  {GL_RG8_SNORM,               {GL_RG_SNORM}},
  {GL_R8_SNORM,                {GL_RED_SNORM}},
  {GL_DEPTH_COMPONENT24,       {GL_DEPTH_COMPONENT}},
  {GL_DEPTH24_STENCIL8,        {GL_DEPTH_STENCIL}},
  {GL_STENCIL_INDEX8,          {GL_STENCIL_INDEX},               {GL_STENCIL_INDEX1, GL_STENCIL_INDEX4, GL_STENCIL_INDEX16}},
  {GL_ALPHA8,                  {GL_ALPHA, GL_COMPRESSED_ALPHA},  {GL_ALPHA4}},
  {GL_LUMINANCE8,              {GL_LUMINANCE, GL_COMPRESSED_LUMINANCE, 1}, {GL_LUMINANCE4}},
  {GL_LUMINANCE8_ALPHA8,       {GL_LUMINANCE_ALPHA, GL_COMPRESSED_LUMINANCE_ALPHA, 2}, {GL_LUMINANCE4_ALPHA4, GL_LUMINANCE6_ALPHA2}},
  {GL_INTENSITY8,              {GL_INTENSITY, GL_COMPRESSED_INTENSITY}, {GL_INTENSITY4}},
  {GL_ALPHA16,                 {},                               {GL_ALPHA12}},
  {GL_LUMINANCE16,             {},                               {GL_LUMINANCE12}},
  {GL_LUMINANCE16_ALPHA16,     {},                               {GL_LUMINANCE12_ALPHA4, GL_LUMINANCE12_ALPHA12}},
  {GL_INTENSITY16,             {},                               {GL_INTENSITY12}},
  {GL_SLUMINANCE8,             {GL_SLUMINANCE, GL_COMPRESSED_SLUMINANCE}},
  {GL_SLUMINANCE8_ALPHA8,      {GL_SLUMINANCE_ALPHA, GL_COMPRESSED_SLUMINANCE_ALPHA}},
  {GL_ALPHA8_SNORM,            {GL_ALPHA_SNORM}},
  {GL_LUMINANCE8_SNORM,        {GL_LUMINANCE_SNORM}},
  {GL_LUMINANCE8_ALPHA8_SNORM, {GL_LUMINANCE_ALPHA_SNORM}},
  {GL_INTENSITY8_SNORM,        {GL_INTENSITY_SNORM}}};
// clang-format on

bool isLegacy(const InternalFormat& format) { return std::ranges::count(kLegacyBases, format.base) > 0; }

const InternalFormat* findAmong(std::span<const InternalFormat> formats, GLenum name) {
  const auto found = std::ranges::find(formats, name, &InternalFormat::name);
  return found != formats.end() ? &*found : nullptr;
}

const InternalFormat* findCoreFormat(GLenum name) {
  const InternalFormat* const shared = findInternalFormat(name);
  if (shared == nullptr) return findAmong(kDesktopFormats, name);
  return shared->isCompressed() || isLegacy(*shared) || name == GL_BGRA8_EXT ? nullptr : shared;
}

std::vector<InternalFormat> makeLegacyFormats() {
  std::vector<InternalFormat> formats;
  for (const auto& family : kLegacyFamilies) {
    for (size_t index = 0; index < std::size(kLegacyBases); ++index) {
      InternalFormat& format = formats.emplace_back(*findCoreFormat(family[0]));
      format.name = family[index + 1];
      format.base = kLegacyBases[index];
      format.greenBits = format.blueBits = 0;
      if (format.base == GL_ALPHA) format.redBits = 0;
      if (format.base == GL_LUMINANCE || format.base == GL_INTENSITY) format.alphaBits = 0;
    }
  }
  return formats;
}

}  // namespace

bool InternalFormat::isRenderableIn(const Context& context) const {
  if (!context.isDesktop()) return isRenderable;
  return !isCompressed() && name != GL_RGB9_E5 && (!isLegacy(*this) || base == GL_ALPHA);
}

const InternalFormat* findDesktopFormat(const Context& context, GLenum name) {
  if (name == GL_NONE || (name <= 4 && context.isCore())) return nullptr;
  for (const Synonyms& synonyms : kSynonyms)
    if (std::ranges::count(synonyms.unsized, name) + std::ranges::count(synonyms.sized, name) > 0)
      name = synonyms.format;
  if (const InternalFormat* const format = findCoreFormat(name); format != nullptr || context.isCore())
    return format;
  static const auto& kLegacyFormats = *new std::vector(makeLegacyFormats());
  return findAmong(kLegacyFormats, name);
}

bool isUnsizedDesktopFormat(GLenum name) {
  return std::ranges::any_of(
      kSynonyms, [&](const Synonyms& synonyms) { return std::ranges::count(synonyms.unsized, name) > 0; });
}

bool isGenericCompressed(GLenum name) {
  return (name >= GL_COMPRESSED_ALPHA && name <= GL_COMPRESSED_RGBA) || name == GL_COMPRESSED_RED ||
         name == GL_COMPRESSED_RG || (name >= GL_COMPRESSED_SRGB && name <= GL_COMPRESSED_SLUMINANCE_ALPHA);
}

const InternalFormat* findSizedFormat(const Context& context, GLenum name) {
  if (!context.isDesktop()) return findInternalFormat(name);
  return isUnsizedDesktopFormat(name) ? nullptr : findDesktopFormat(context, name);
}

}  // namespace rastrum::gl
