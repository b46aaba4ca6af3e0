// GLSL and C++ as a reader sees them: words, numbers and comments, each with a colour.
#pragma once

#include <string_view>
#include <vector>

#include "raster/image.h"

namespace rastrum {

struct CodeToken {
  enum class Kind : uint8_t { Blank, Comment, Directive, Keyword, Type, Function, Name, Literal, Symbol };

  bool isWord() const { return kind >= Kind::Keyword && kind <= Kind::Name; }
  Rgba8 color() const;  // For a dark background.

  Kind kind;
  std::string_view text;
};

// Its tokens hold all of a line but the line feed.
using CodeLine = std::vector<CodeToken>;

std::vector<CodeLine> tokenizeCode(std::string_view text);

}  // namespace rastrum
