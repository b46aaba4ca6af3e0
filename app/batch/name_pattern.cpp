#include "app/batch/name_pattern.h"

#include <algorithm>

#include "app/failure.h"

namespace rastrum {

NamePattern::NamePattern(std::string text) : text_(std::move(text)) { fill("", ""); }

std::filesystem::path NamePattern::fill(std::string_view model, std::string_view frame) const {
  const std::pair<std::string_view, std::string_view> fields[] = {
      {"{model}", model}, {"{frame}", frame}, {"{{", "{"}, {"}}", "}"}};
  std::string name;
  for (std::string_view rest = text_; !rest.empty();) {
    const auto* field =
        std::ranges::find_if(fields, [&](const auto& f) { return rest.starts_with(f.first); });
    const bool isField = field != std::end(fields);
    if (!isField && rest[0] == '{')
      throw Failure(ExitCode::WrongOption,
                    "{}: a name may hold {{model}} and {{frame}}; write any other brace twice", text_);
    name += isField ? field->second : rest.substr(0, 1);
    rest.remove_prefix(isField ? field->first.size() : 1);
  }
  return name;
}

NamePattern NamePattern::beside(std::string_view ending) const {
  std::filesystem::path name = text_;
  if (name.extension().string().find('{') == std::string::npos) name.replace_extension();
  return NamePattern(name.string().append(ending));
}

}  // namespace rastrum
