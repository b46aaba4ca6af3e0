#pragma once

#include <string>
#include <string_view>

namespace rastrum {

// Text that stays text in a page, also inside an attribute's quotes.
inline std::string escapeHtml(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    const bool isMarkup = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    escaped += isMarkup ? "&#" + std::to_string(letter) + ';' : std::string(1, letter);
  }
  return escaped;
}

}  // namespace rastrum
