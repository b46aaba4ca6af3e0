#include "app/inspector/cpp_shaders.h"

#include <algorithm>

#include "app/subject/lesson_subject.h"
#include "scene/text/typed_value.h"

namespace rastrum::inspector {
namespace {

struct CarriedFile {
  std::string_view path, text;
};

constexpr CarriedFile kShaderFiles[] = {
#include "shader_files.inc"
};

// A lesson's own file comes first, since two structs may share a name.
std::vector<CarriedFile> filesOfShaders(const Subject& subject) {
  std::vector<CarriedFile> files;
  if (const auto* lesson = dynamic_cast<const LessonSubject*>(&subject)) {
    files.push_back({lesson->entry().path, lesson->entry().source});
    for (const LessonEntry& entry : lessonCatalogue()) files.push_back({entry.path, entry.source});
  }
  files.insert(files.end(), std::begin(kShaderFiles), std::end(kShaderFiles));
  return files;
}

int lineAt(std::string_view text, size_t place) {
  return 1 + int(std::ranges::count(text.substr(0, place), '\n'));
}

}  // namespace

// The sources are formatted, so a struct runs from its name to the first brace that starts a line.
std::optional<CppShader> findCppShader(const Subject& subject, std::string_view name, ShaderStage stage) {
  for (const auto& [path, text] : filesOfShaders(subject)) {
    const size_t start = text.find(fmt::format("\nstruct {} ", name));
    if (start == std::string_view::npos) continue;
    const std::string_view body = text.substr(start + 1, text.find("\n};", start) + 2 - start);
    if (const size_t function = body.find(stage == ShaderStage::Vertex ? " vertex(" : " fragment(");
        function != std::string_view::npos)
      return CppShader{{std::string(path), std::string(body)},
                       lineAt(text, start + 1),
                       lineAt(text, start + 1 + function)};
    // As in: struct Phong : Lambert {
    const std::vector<std::string_view> heading = split(body.substr(0, body.find('\n')), " <");
    if (heading.size() > 3 && heading[2] == ":")
      return findCppShader(subject, heading[3].substr(heading[3].rfind(':') + 1), stage);
  }
  return std::nullopt;
}

std::vector<std::string> CppShader::attributeNames() const {
  std::string_view parameters = listing.text;
  parameters.remove_prefix(parameters.find(" vertex("));
  std::vector<std::string> names;
  for (const std::string_view parameter : split(parameters.substr(0, parameters.find(')')), ","))
    if (parameter.find("Id") == std::string_view::npos)
      names.emplace_back(parameter.substr(parameter.rfind(' ') + 1));
  return names;
}

}  // namespace rastrum::inspector
