#include "app/io/escape.h"

#include <algorithm>
#include <locale>

namespace rastrum {
namespace {

// Unicode's control characters (Cc), line and paragraph separators (Zl, Zp) and Bidi_Control characters.
bool steersTerminal(char32_t character) {
  constexpr std::pair<char32_t, char32_t> kRanges[] = {{0x00, 0x1F},     {0x7F, 0x9F},     {0x061C, 0x061C},
                                                       {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069}};
  return std::ranges::any_of(
      kRanges, [&](const auto& range) { return character >= range.first && character <= range.second; });
}

// Returns the length of the first character in bytes, or 0 if the text does not begin with UTF-8.
size_t decodeFirst(std::string_view text, char32_t& character) {
  static const auto& utf8 =
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto *start = reinterpret_cast<const char8_t*>(text.data()), *end = start;
  std::mbstate_t state{};
  char32_t* decodedEnd = nullptr;
  utf8.in(state, start, start + text.size(), end, &character, &character + 1, decodedEnd);
  const bool isSurrogate = character >= 0xD800 && character <= 0xDFFF;  // GCC 12's library lets them pass.
  return isSurrogate ? 0 : end - start;
}

}  // namespace

void appendEscaped(fmt::memory_buffer& line, std::string_view text) {
  while (!text.empty()) {
    char32_t character = 0;
    const size_t length = decodeFirst(text, character);
    if (length == 0) {
      fmt::format_to(fmt::appender(line), "\\x{:02x}", uint8_t(text[0]));
    } else if (steersTerminal(character)) {
      fmt::format_to(fmt::appender(line), "\\u{:04x}", uint32_t(character));
    } else {
      line.append(text.substr(0, length));
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
}

std::string escaped(std::string_view text) {
  fmt::memory_buffer line;
  appendEscaped(line, text);
  return fmt::to_string(line);
}

}  // namespace rastrum
