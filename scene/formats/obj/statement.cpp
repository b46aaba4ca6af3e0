#include "scene/formats/obj/statement.h"

namespace rastrum::obj {

void Statement::read(std::string_view line, Lines& lines) {
  // Files that were joined end to end have a byte-order mark in the middle.
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  line = trimmed(line);
  // A comment may end in a Windows folder.
  const auto continues = [](std::string_view text) {
    return text.ends_with('\\') && text.find('#') == std::string_view::npos;
  };
  if (continues(line)) {
    joined_.clear();
    for (; continues(line); line = trimmed(lines.next()))
      joined_.append(line.substr(0, line.size() - 1)) += ' ';
    line = joined_.append(line);
  }
  Tokenizer words(line.starts_with('#') ? std::string_view() : line);
  keyword_ = lowerCase(words.next());
  rest_ = words.rest();
}

Tokenizer Statement::values() const {
  size_t comment = rest_.find('#');
  // Microsoft's 1.#INF is a number.
  while (comment != std::string_view::npos && rest_.substr(0, comment).ends_with("1.") &&
         !isSpace(rest_[std::min(comment + 1, rest_.size() - 1)]))
    comment = rest_.find('#', comment + 1);
  return Tokenizer(rest_.substr(0, comment));
}

std::string_view Statement::name() const {
  if (rest_.size() > kLongestName) throw Error("a name is longer than the limit of {} bytes", kLongestName);
  for (size_t i = 1; i < rest_.size(); ++i) {
    const bool beforeDigit = i + 1 < rest_.size() && rest_[i + 1] >= '0' && rest_[i + 1] <= '9';
    if (rest_[i] == '#' && isSpace(rest_[i - 1]) && !beforeDigit) return trimmed(rest_.substr(0, i));
  }
  return rest_;
}

std::string_view withoutQuotes(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string plainFileName(std::string_view text) {
  std::string name;
  for (text = withoutQuotes(text); !text.empty(); text.remove_prefix(1))
    if (!text.starts_with("\\ ")) name += text.front();
  return name;
}

std::vector<std::string> splitFileNames(std::string_view list) {
  std::vector<std::string> names;
  while (!(list = trimmed(list)).empty()) {
    size_t end = 0;
    for (bool quoted = false; end < list.size() && (quoted || !isSpace(list[end]));) {
      quoted ^= list[end] == '"';
      end += list.substr(end).starts_with("\\ ") ? 2 : 1;
    }
    names.push_back(plainFileName(list.substr(0, end)));
    list.remove_prefix(end);
  }
  return names;
}

}  // namespace rastrum::obj
