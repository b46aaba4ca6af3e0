#include <algorithm>
#include <array>
#include <string_view>

#include "glsl/parse/parser.h"

namespace rastrum::glsl {
namespace {

using namespace std::string_view_literals;

constexpr std::array kVendors{"GL_OES_"sv, "GL_EXT_"sv, "GL_KHR_"sv,    "GL_ARB_"sv,    "GL_NV_"sv,
                              "GL_AMD_"sv, "GL_OVR_"sv, "GL_GOOGLE_"sv, "GL_ANDROID_"sv};
constexpr std::array kSupported{"GL_OES_standard_derivatives"sv, "GL_EXT_shader_texture_lod"sv,
                                "GL_EXT_frag_depth"sv, "GL_OES_texture_3D"sv};

bool isInName(char c) {
  return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::string renamed(std::string_view name) {
  // gl_FragData always has all its elements, so any extension that changes nothing can stand for this one.
  if (name == "GL_EXT_draw_buffers") return "GL_GOOGLE_cpp_style_line_directive";
  const bool isExtension = std::ranges::any_of(kVendors, [&](auto vendor) { return name.starts_with(vendor); });
  const bool isLacking = isExtension && std::ranges::find(kSupported, name) == kSupported.end();
  return std::string(name) + (isLacking ? "_" : "");
}

}  // namespace

std::string withOurExtensions(const std::string& source) {
  std::string result;
  for (auto next = source.begin(); next != source.end();) {
    const auto name = std::find_if(next, source.end(), isInName);
    result.append(next, name);
    next = std::find_if_not(name, source.end(), isInName);
    result += renamed({name, next});
  }
  return result;
}

}  // namespace rastrum::glsl
