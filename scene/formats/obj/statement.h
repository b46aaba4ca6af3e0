#pragma once

#include "scene/text/tokenizer.h"

namespace rastrum::obj {

constexpr size_t kLongestName = 4096;

// One statement of OBJ or MTL: a keyword and what follows it, over several lines if they end in a backslash.
class Statement {
 public:
  // Takes any further lines from `lines`. What the other members return lasts until the next call.
  void read(std::string_view line, Lines& lines);

  // In lower case. Empty for a blank line or a comment.
  std::string_view keyword() const { return keyword_; }

  // Up to the first comment.
  Tokenizer values() const;

  // The same as one name. That may hold spaces and, as in "C#" and "Material #25", a number sign.
  std::string_view name() const;

 private:
  std::string joined_, keyword_;
  std::string_view rest_;
};

std::string_view withoutQuotes(std::string_view text);

// A file's name may be in quotes, or have a backslash before each space.
std::string plainFileName(std::string_view text);

// The names in a list of such files.
std::vector<std::string> splitFileNames(std::string_view list);

}  // namespace rastrum::obj
