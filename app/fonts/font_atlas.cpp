#include "app/fonts/font_atlas.h"

#include <fontconfig/fontconfig.h>
#include <imgui_freetype.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

#include "raster/error.h"
#include "scene/file.h"

namespace rastrum {
namespace {

constexpr int kLatin1End = 0x100, kFirstChinese = 0x2e80, kReplacementCharacter = 0xfffd;

// Dear ImGui does not check what its allocator returns, so running out of memory has to throw.
void makeImGuiThrowWithoutMemory() {
  const auto allocate = [](size_t bytes, void*) {
    void* memory = std::malloc(bytes);
    if (memory == nullptr && bytes > 0) throw std::bad_alloc();
    return memory;
  };
  ImGui::SetAllocatorFunctions(allocate, [](void* memory, void*) { std::free(memory); });
}

struct FontFile {
  Bytes bytes;
  int index = 0;  // A file may hold several fonts.
};

FontFile& fileOf(Typeface typeface) {
  static FontFile text{readFile(RASTRUM_DEJAVU_FOLDER "/DejaVuSans.ttf")},
      code{readFile(RASTRUM_DEJAVU_FOLDER "/DejaVuSansMono.ttf")};
  return typeface == Typeface::Text ? text : code;
}

// A system that has none answers with some other font, which lacks the letters too.
FontFile readChineseFont() {
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> system(FcInitLoadConfigAndFonts(),
                                                                     FcConfigDestroy);
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif:lang=zh-cn:scalable=true")),
                       FcPatternDestroy);
  FcConfigSubstitute(system.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultNoMatch;
  const Pattern found(FcFontMatch(system.get(), wanted.get(), &result), FcPatternDestroy);
  FcChar8* path = nullptr;
  if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &path) != FcResultMatch)
    return fileOf(Typeface::Text);
  FontFile file{readFile(reinterpret_cast<const char*>(path))};
  FcPatternGetInteger(found.get(), FC_INDEX, 0, &file.index);
  return file;
}

FontFile& chineseFile() {
  static FontFile file = readChineseFont();
  return file;
}

}  // namespace

FontAtlas::FontAtlas() {
  makeImGuiThrowWithoutMemory();
  for (int letter = 0; letter < kLatin1End; letter += kLettersInBlock)
    asked_[letter / kLettersInBlock] = true;
  asked_[kReplacementCharacter / kLettersInBlock] = true;
  atlas_.Flags = ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoBakedLines;
  atlas_.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
  atlas_.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
}

// Pairs of first and last letters, and then a zero.
std::vector<ImWchar> FontAtlas::askedRanges() const {
  std::vector<ImWchar> ranges;
  for (int block = 0; block < kBlocks; ++block)
    if (asked_[block])
      ranges.insert(ranges.end(), {ImWchar(std::max(block * kLettersInBlock, int{' '})),
                                   ImWchar((block + 1) * kLettersInBlock - 1)});
  ranges.push_back(0);
  return ranges;
}

// Each is too small to cover a pixel, and has its block's number for a u coordinate, negated.
void FontAtlas::addPlaceholders(ImFont& font) const {
  constexpr float kSpeck = 1.0F / 64;
  for (int block = 0; block < kBlocks; ++block)
    if (const auto u = float(-block); !asked_[block])
      font.AddGlyph(nullptr, ImWchar(block * kLettersInBlock), 0, 0, kSpeck, kSpeck, u, 0, u, 0,
                    font.FontSize / 2);
  font.BuildLookupTable();
  for (int letter = 0; letter < kBlocks * kLettersInBlock; ++letter)
    if (!asked_[letter / kLettersInBlock])
      font.AddRemapChar(ImWchar(letter), ImWchar(letter - letter % kLettersInBlock));
}

void FontAtlas::build(std::span<const FontStyle> styles) {
  atlas_.Clear();
  ranges_ = askedRanges();
  const bool needsChinese = (asked_ >> kFirstChinese / kLettersInBlock).count() > 1;  // One is always there.
  for (const FontStyle& style : styles) {
    ImFontConfig config;
    config.SizePixels = float(style.pixelHeight);
    config.GlyphRanges = ranges_.data();
    config.FontDataOwnedByAtlas = false;
    const auto add = [&](FontFile& file) {
      config.FontData = file.bytes.data();
      config.FontDataSize = int(file.bytes.size());
      config.FontNo = file.index;
      atlas_.AddFont(&config);
      config.MergeMode = true;
    };
    add(fileOf(style.typeface));
    config.SizePixels *= 1.2F;  // Chinese fonts leave more room around their letters.
    if (needsChinese) add(chineseFile());
  }
  if (!atlas_.Build()) throw Error("the fonts cannot be rasterized");

  unsigned char* alphas = nullptr;
  glm::ivec2 size;
  atlas_.GetTexDataAsAlpha8(&alphas, &size.x, &size.y);
  Image image(size);
  for (Rgba8& texel : image.pixels()) texel = {255, 255, 255, *alphas++};
  texture_ = Texture2D(image, {.mipmaps = false, .compact = true});
  for (ImFont* font : atlas_.Fonts) addPlaceholders(*font);
  built_ = asked_;
}

}  // namespace rastrum
