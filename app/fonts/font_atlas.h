// The letters of the window and of the inspector's figures: DejaVu, and the system's Chinese font where that
// has none. Unicode is too large to rasterize whole, so it is loaded a block at a time, as text needs it.
#pragma once

#include <imgui.h>

#include <bitset>
#include <span>
#include <vector>

#include "raster/texture.h"

namespace rastrum {

enum class Typeface : uint8_t { Text, Code };

struct FontStyle {
  Typeface typeface;
  int pixelHeight;
};

class FontAtlas {
 public:
  FontAtlas();
  FontAtlas(const FontAtlas&) = delete;
  FontAtlas& operator=(const FontAtlas&) = delete;

  // Makes one font for each style, with all letters that have been asked for. Earlier fonts and glyphs end.
  void build(std::span<const FontStyle> styles);
  bool needsBuilding() const { return asked_ != built_; }

  // A letter that is not loaded has an invisible glyph. Passing its u coordinate here asks for it.
  void askIfMissing(float glyphU) {
    if (glyphU < 0) asked_[size_t(-glyphU)] = true;
  }

  ImFontAtlas& imGuiAtlas() { return atlas_; }
  const ImFont& font(size_t style) const { return *atlas_.Fonts[int(style)]; }
  const Texture2D& texture() const { return texture_; }

 private:
  static constexpr int kLettersInBlock = 64, kBlocks = 0x10000 / kLettersInBlock;

  std::vector<ImWchar> askedRanges() const;
  void addPlaceholders(ImFont& font) const;

  std::bitset<kBlocks> asked_, built_;
  std::vector<ImWchar> ranges_;  // The atlas points to them.
  ImFontAtlas atlas_;
  Texture2D texture_;
};

}  // namespace rastrum
