#include "scene/formats/gltf/data/uri.h"

#include <array>
#include <charconv>

#include "scene/text/tokenizer.h"

namespace rastrum::gltf {
namespace {

// A % that starts no escape stands for itself, and so does +.
std::string decodePercents(std::string_view text) {
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = text.data() + i + 1;
    const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    result += escaped ? char(byte) : text[i];
    if (escaped) i += 2;
  }
  return result;
}

constexpr auto kBase64Values = [] {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<int8_t, 256> values{};
  values.fill(-1);
  for (int8_t value = 0; value < 64; ++value) values[uint8_t(kDigits[value])] = value;
  return values;
}();

Bytes decodeBase64(std::string_view text, JsonPart uri) {
  Bytes bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  uint32_t bits = 0;
  int bitCount = 0;
  for (const char digit : text) {
    if (digit == '=' || isSpace(digit)) continue;
    const int8_t value = kBase64Values[uint8_t(digit)];
    if (value < 0) throw uri.error("holds {}, which is not base64", inQuotes({&digit, 1}));
    bits = bits << 6 | uint8_t(value);
    bitCount += 6;
    if (bitCount >= 8) bytes.push_back(uint8_t(bits >> (bitCount -= 8)));
  }
  return bytes;
}

}  // namespace

bool isDataUri(JsonPart uri) { return isKeyword(uri.text().substr(0, 5), "data:"); }

Bytes decodeDataUri(JsonPart uri) {
  const std::string_view text = uri.text();
  const size_t comma = text.find(',');
  if (comma == std::string_view::npos) throw uri.error("is a data URI without a comma");
  const std::string data = decodePercents(text.substr(comma + 1));
  if (lowerCase(text.substr(0, comma)).ends_with(";base64")) return decodeBase64(data, uri);
  return {data.begin(), data.end()};
}

AssetFinder::Result findUri(JsonPart uri, AssetFinder& assets, AssetFinder::Search search) {
  const std::string decoded = decodePercents(uri.text());
  AssetFinder::Result result = assets.find(decoded, search);
  if (!result.path.empty() || decoded == uri.text()) return result;
  // Some exporters write the name of a file such as "a%20b.png" without escaping it.
  AssetFinder::Result literal = assets.find(uri.text(), search);
  return literal.path.empty() ? result : literal;
}

}  // namespace rastrum::gltf
