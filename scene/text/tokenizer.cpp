#include "scene/text/tokenizer.h"

#include <fast_float/fast_float.h>
#include <iconv.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <memory>

#include "raster/error.h"

namespace rastrum {
namespace {

std::string fromUtf16(std::string_view text) {
  std::string result(text.size() / 2 * 3, '\0');
  char* in = const_cast<char*>(text.data());
  char* out = result.data();
  size_t inLeft = text.size(), outLeft = result.size();
  const iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<intptr_t>(converter) == -1)
    throw Error("cannot convert UTF-16 here; save it as UTF-8");
  iconv(converter, &in, &inLeft, &out, &outLeft);
  iconv_close(converter);
  if (inLeft > 0) throw Error("the UTF-16 text is damaged at byte {}", text.size() - inLeft);
  result.resize(result.size() - outLeft);
  return result;
}

std::string_view withoutPlus(std::string_view word) {
  return word.starts_with('+') && !word.starts_with("+-") ? word.substr(1) : word;
}

}  // namespace

bool isUtf16(ByteView bytes) {
  return asText(bytes).starts_with("\xFF\xFE") || asText(bytes).starts_with("\xFE\xFF");
}

std::string_view decodeText(ByteView bytes, std::string& storage) {
  std::string_view text = asText(bytes);
  if (isUtf16(bytes)) text = storage = fromUtf16(text);
  while (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return text;
}

std::string lowerCase(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lowerCaseLetter);
  return result;
}

std::string inQuotes(std::string_view text) {
  constexpr size_t kLongest = 200;
  return fmt::format("'{}{}'", printable(text.substr(0, kLongest)), text.size() > kLongest ? "..." : "");
}

std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(result, [](char c) { return uint8_t(c) < ' ' || c == '\x7F'; }, '?');
  return result;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

bool parseNumber(std::string_view word, double& value) {
  word = withoutPlus(word);
  const char* end = word.data() + word.size();
  for (const char point : {'.', ','}) {
    const fast_float::parse_options options(fast_float::chars_format::general, point);
    const auto [stop, failure] = fast_float::from_chars_advanced(end - word.size(), end, value, options);
    if (failure == std::errc() && stop == end) return true;
  }
  // Microsoft's printf spells values that are not finite 1.#INF, -1.#IND and 1.#QNAN.
  value = std::numeric_limits<double>::quiet_NaN();
  return word.starts_with("1.#") || word.starts_with("-1.#");
}

bool parseInteger(std::string_view word, int64_t& value) {
  word = withoutPlus(word);
  const auto [stop, failure] = std::from_chars(word.data(), word.data() + word.size(), value);
  return failure == std::errc() && stop == word.data() + word.size();
}

double Tokenizer::number() {
  // Nearly every number is plain, and parsing it finds its end.
  double value = 0;
  const char *start = std::to_address(rest_.begin()), *end = start + rest_.size();
  if (const auto [stop, failure] = fast_float::from_chars(start, end, value);
      failure == std::errc() && (stop == end || isSpace(*stop))) {
    rest_ = {stop, end};
    skipSpace();
    return value;
  }
  const std::string_view word = next();
  if (word.empty()) throw Error("a number is missing");
  if (!parseNumber(word, value)) throw Error("{} is not a number", inQuotes(word));
  return value;
}

bool Tokenizer::tryNumber(double& value) {
  if (empty()) return false;
  Tokenizer ahead = *this;
  double parsed = 0;
  if (!parseNumber(ahead.next(), parsed)) return false;
  value = parsed;
  *this = ahead;
  return true;
}

std::string_view Lines::next() {
  // The search for LF is kept, or a text with only CRs would be searched to its end for every line.
  if (fromFeed_ >= rest_.size()) fromFeed_ = rest_.size() - std::min(rest_.find('\n'), rest_.size());
  std::string_view line = rest_.substr(0, rest_.size() - fromFeed_);
  line = line.substr(0, line.find('\r'));
  rest_.remove_prefix(line.size());
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
  ++number_;
  return line;
}

}  // namespace rastrum
