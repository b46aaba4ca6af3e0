#pragma once

#include <array>

#include "gl/core/chapter.h"

namespace rastrum::gl {

extern const Chapter kShaders, kPrograms, kInputsAndOutputs, kUniformValues, kUniformQueries;

inline constexpr std::array kProgramChapters{&kShaders, &kPrograms, &kInputsAndOutputs, &kUniformValues,
                                             &kUniformQueries};

inline constexpr std::array kProgramExtensions{"GL_EXT_frag_depth", "GL_EXT_shader_texture_lod",
                                               "GL_EXT_shadow_samplers", "GL_OES_standard_derivatives"};
inline constexpr std::array kDesktopProgramExtensions{
    "GL_ARB_explicit_attrib_location",   "GL_ARB_explicit_uniform_location",
    "GL_ARB_fragment_coord_conventions", "GL_ARB_shader_bit_encoding",
    "GL_ARB_shader_texture_lod",         "GL_ARB_shading_language_420pack",
    "GL_ARB_shading_language_packing",   "GL_ARB_uniform_buffer_object"};

}  // namespace rastrum::gl
