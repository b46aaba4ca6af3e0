// Lines, words and numbers of the text formats. Nothing here depends on the locale.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "scene/formats/load_context.h"

namespace rastrum {

// Whether the bytes begin with either of UTF-16's byte-order marks.
bool isUtf16(ByteView bytes);

// The text without its byte-order mark. UTF-16, which Windows tools write, is converted into `storage`.
std::string_view decodeText(ByteView bytes, std::string& storage);

// All three for ASCII letters only.
constexpr char lowerCaseLetter(char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; }
std::string lowerCase(std::string_view text);
constexpr bool isKeyword(std::string_view word, std::string_view lowerCaseKeyword) {
  return word.size() == lowerCaseKeyword.size() &&
         std::ranges::equal(word, lowerCaseKeyword, {}, lowerCaseLetter);
}

// Without the control characters with which a file could steer a terminal.
std::string printable(std::string_view text);

// A piece of a file for a message: printable, in quotes, and cut if long.
std::string inQuotes(std::string_view text);

constexpr bool isSpace(char c) { return uint8_t(c) <= ' '; }
std::string_view trimmed(std::string_view text);

// The whole word must be a number. A plus sign and a decimal comma are accepted.
bool parseNumber(std::string_view word, double& value);
bool parseInteger(std::string_view word, int64_t& value);

// Takes a line apart from the left.
class Tokenizer {
 public:
  explicit Tokenizer(std::string_view line = {}) : rest_(line) { skipSpace(); }

  bool empty() const { return rest_.empty(); }
  std::string_view rest() const { return trimmed(rest_); }

  // Empty at the end of the line.
  std::string_view next() {
    size_t length = 0;
    while (length < rest_.size() && spaceAt(length) == 0) ++length;
    const std::string_view word = rest_.substr(0, length);
    rest_.remove_prefix(length);
    skipSpace();
    return word;
  }

  // Throws if the next word is missing or no number.
  double number();

  // Takes the next word only if it is a number.
  bool tryNumber(double& value);

 private:
  // The bytes of white space at a place. Text copied from a web page has no-break spaces.
  size_t spaceAt(size_t place) const {
    if (rest_[place] != '\xC2') return isSpace(rest_[place]);
    return place + 1 < rest_.size() && rest_[place + 1] == '\xA0' ? 2 : 0;
  }

  void skipSpace() {
    size_t length = 0;
    while (length < rest_.size() && spaceAt(length) > 0) length += spaceAt(length);
    rest_.remove_prefix(length);
  }

  std::string_view rest_;
};

// Takes a text apart into lines, which end in LF, CRLF or CR.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text), size_(text.size()) {}

  bool empty() const { return rest_.empty(); }
  std::string_view next();

  std::string_view rest() const { return rest_; }
  size_t number() const { return number_; }  // Of the line last taken, from 1.
  double shareRead() const { return 1 - double(rest_.size()) / double(size_); }

 private:
  std::string_view rest_;
  size_t size_;
  size_t number_ = 0;
  size_t fromFeed_ = SIZE_MAX;  // The bytes from the LF last found to the end of the text.
};

// Runs `read`, and adds to its errors the line that it had reached.
template <class Read>
void withLineNumbers(const Lines& lines, const Read& read) {
  try {
    read();
  } catch (const Error& error) {
    throw Error("line {}: {}", lines.number(), error.what());
  }
}

// Calls `read` with each line, as the first two thirds of a load.
template <class Read>
void forEachLine(Lines& lines, const LoadContext& context, const Read& read) {
  withLineNumbers(lines, [&] {
    for (size_t count = 0; !lines.empty(); ++count) {
      if (count % 65536 == 0) context.reportProgress(lines.shareRead() * 2 / 3);
      read(lines.next());
    }
  });
}

}  // namespace rastrum
