#include "gl/core/api_names.h"

#include <fmt/format.h>

namespace rastrum::gl {
namespace {

struct Constant {
  GLenum value;
  std::string_view name;
};

struct Prototype {
  std::string_view name, parameters;
};

constexpr Constant kConstants[] = {
#include "api_constants.inc"
};

constexpr Prototype kPrototypes[] = {
#define CALL(name, parameters) {#name, parameters}
#include "api_calls.inc"
#undef CALL
};

std::string constantName(GLenum value) {
  const auto* found = std::ranges::find(kConstants, value, &Constant::value);
  return found != std::end(kConstants) ? std::string(found->name) : fmt::format("{:#06x}", value);
}

// `parameter` is a declaration, such as `const GLuint *textures`.
std::string describeArgument(std::string_view parameter, const Argument& argument) {
  const std::string_view name = parameter.substr(parameter.find_last_of(" *") + 1);
  const auto text = [&]<class T>(T value) {
    if constexpr (std::is_same_v<T, GLenum>) {
      if (parameter.starts_with("GLbitfield")) return fmt::format("{:#x}", value);
      if (name == "mode") return constantName(value);
      if (parameter.starts_with("GLenum")) return enumName(value);
    } else if constexpr (std::is_same_v<T, int64_t>) {
      if (name == "internalformat" || name == "param") return enumName(GLenum(value));
    }
    return fmt::to_string(value);
  };
  return fmt::format("{}{}{}", name, name.empty() ? "" : " = ", std::visit(text, argument.value));
}

}  // namespace

std::string enumName(GLenum value) {
  // The small values each have several names.
  return value < 0x100 || value > 0xffff ? fmt::to_string(GLint(value)) : constantName(value);
}

void refuseEnum(std::string_view what, GLenum value) {
  throw CallError(GL_INVALID_ENUM, "{} is no {}", enumName(value), what);
}

std::string_view withoutSuffix(std::string_view name) {
  return name.ends_with("ARB") || name.ends_with("EXT") ? name.substr(0, name.size() - 3) : name;
}

bool isFixedFunction(std::string_view name) {
  const bool hasSuffix = name.find_last_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") + 2 < name.size();
  return !hasSuffix && std::ranges::count(kPrototypes, name, &Prototype::name) == 0;
}

std::string describeCall(std::string_view name, std::span<const Argument> arguments) {
  const auto* prototype = std::ranges::find(kPrototypes, name, &Prototype::name);
  std::string_view parameters = prototype != std::end(kPrototypes) ? prototype->parameters : "";
  std::vector<std::string> texts;
  for (const Argument& argument : arguments) {
    const std::string_view parameter = parameters.substr(0, parameters.find(", "));
    parameters.remove_prefix(std::min(parameter.size() + 2, parameters.size()));
    texts.push_back(describeArgument(parameter, argument));
  }
  return fmt::format("{}({})", name, fmt::join(texts, ", "));
}

}  // namespace rastrum::gl
