#include "glsl/preprocess/versions.h"

#include <fmt/format.h>

#include <vector>

namespace rastrum::glsl {
namespace {

std::vector<int> versionsUpTo(int highest) {
  std::vector<int> versions;
  for (const int version : {100, 300, 110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460})
    if (isEs(highest) ? isEs(version) && version <= highest : isEs(version) || version <= highest)
      versions.push_back(version);
  return versions;
}

std::string plainName(int version) { return version == 300 ? "300 es" : std::to_string(version); }

}  // namespace

int versionNamed(std::string_view words, int highest) {
  for (const int version : versionsUpTo(highest)) {
    const std::string name = plainName(version);
    const bool hasProfiles = version >= 150 && !isEs(version);
    if (words == name || (hasProfiles && (words == name + " core" || words == name + " compatibility")))
      return version;
  }
  return 0;
}

std::string listOfVersions(int highest) {
  const std::vector<int> versions = versionsUpTo(highest);
  std::string list;
  for (const int version : versions)
    list += (list.empty() ? "" : version == versions.back() ? " and " : ", ") + plainName(version);
  return list;
}

std::span<const std::string_view> extensionsOf(int version) {
  // What these add is part of GLSL ES 3.00.
  static constexpr std::string_view kEs[] = {"GL_EXT_draw_buffers",         "GL_EXT_frag_depth",
                                             "GL_EXT_shader_texture_lod",   "GL_EXT_shadow_samplers",
                                             "GL_OES_standard_derivatives", "GL_OES_texture_3D"};
  static constexpr std::string_view kDesktop[] = {"GL_ARB_draw_buffers",
                                                  "GL_ARB_explicit_attrib_location",
                                                  "GL_ARB_explicit_uniform_location",
                                                  "GL_ARB_fragment_coord_conventions",
                                                  "GL_ARB_shader_bit_encoding",
                                                  "GL_ARB_shader_texture_lod",
                                                  "GL_ARB_shading_language_420pack",
                                                  "GL_ARB_shading_language_packing",
                                                  "GL_ARB_texture_multisample",
                                                  "GL_ARB_texture_rectangle",
                                                  "GL_ARB_uniform_buffer_object"};
  if (isEs(version)) return kEs;
  return kDesktop;
}

std::span<const std::string_view> alwaysEnabledIn(int version) {
  // See UnfoldableConstants.
  static constexpr std::string_view kEs[] = {"GL_EXT_shader_non_constant_global_initializers"};
  // Drivers have always had the first enabled. The second is for declaring gl_PerVertex again.
  static constexpr std::string_view kDesktop[] = {"GL_ARB_texture_rectangle",
                                                  "GL_ARB_separate_shader_objects"};
  if (isEs(version)) return kEs;
  return kDesktop;
}

}  // namespace rastrum::glsl
