#pragma once

#include <filesystem>
#include <string>

namespace rastrum {

// A file's name in which {model} and {frame} are yet to be filled in. {{ and }} stand for braces.
class NamePattern {
 public:
  // Throws if there is anything else in braces.
  explicit NamePattern(std::string text = {});

  explicit operator bool() const { return !text_.empty(); }
  const std::string& text() const { return text_; }
  bool isStandardOutput() const { return text_ == "-"; }
  bool hasFrame() const { return fill("", "0") != fill("", "1"); }

  std::filesystem::path fill(std::string_view model, std::string_view frame) const;

  // The pattern of a file that lies beside this one: `ending` takes the place of the extension.
  NamePattern beside(std::string_view ending) const;

 private:
  std::string text_;
};

}  // namespace rastrum
