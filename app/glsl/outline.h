// What can be told of a shader before it is compiled. Macros are not expanded.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace rastrum {

struct GlslOutline {
  // A global `uniform`, `in`, `out`, `attribute` or `varying`.
  struct Declaration {
    std::string storage, type, name;
    bool isFlat = false, hasInitializer = false;
    std::string comment;  // That follows it on its line.
  };

  explicit GlslOutline(std::string_view text);

  const Declaration* find(std::string_view name) const;

  std::string version;  // As in "300 es". Empty if there is no #version.
  std::vector<Declaration> declarations;
  std::set<std::string, std::less<>> words;  // Outside comments.
};

}  // namespace rastrum
