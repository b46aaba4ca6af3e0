#pragma once

#include <array>

#include "gl/core/chapter.h"

namespace rastrum::gl {

extern const Chapter kDrawCalls, kCapabilities, kRasterization, kFragmentOperations, kClearing, kQueries;
extern const Chapter kPointsAndPolygons, kPrimitiveSettings;

inline constexpr std::array kDrawingChapters{&kDrawCalls,          &kCapabilities,     &kRasterization,
                                             &kFragmentOperations, &kClearing,         &kQueries,
                                             &kPointsAndPolygons,  &kPrimitiveSettings};

// With those of vertices/.
inline constexpr std::array kDrawingExtensions{"GL_EXT_blend_minmax",
                                               "GL_EXT_draw_buffers",
                                               "GL_EXT_instanced_arrays",
                                               "GL_EXT_map_buffer_range",
                                               "GL_EXT_occlusion_query_boolean",
                                               "GL_OES_element_index_uint",
                                               "GL_OES_mapbuffer",
                                               "GL_OES_vertex_array_object",
                                               "GL_OES_vertex_half_float"};
inline constexpr std::array kDesktopDrawingExtensions{"GL_ARB_clip_control",
                                                      "GL_ARB_conditional_render_inverted",
                                                      "GL_ARB_copy_buffer",
                                                      "GL_ARB_depth_clamp",
                                                      "GL_ARB_draw_elements_base_vertex",
                                                      "GL_ARB_framebuffer_sRGB",
                                                      "GL_ARB_half_float_vertex",
                                                      "GL_ARB_instanced_arrays",
                                                      "GL_ARB_map_buffer_range",
                                                      "GL_ARB_multisample",
                                                      "GL_ARB_occlusion_query",
                                                      "GL_ARB_occlusion_query2",
                                                      "GL_ARB_provoking_vertex",
                                                      "GL_ARB_blend_func_extended",
                                                      "GL_ARB_seamless_cube_map",
                                                      "GL_ARB_timer_query",
                                                      "GL_ARB_vertex_array_bgra",
                                                      "GL_ARB_vertex_array_object",
                                                      "GL_ARB_vertex_buffer_object",
                                                      "GL_ARB_vertex_type_2_10_10_10_rev",
                                                      "GL_EXT_blend_equation_separate",
                                                      "GL_EXT_blend_func_separate",
                                                      "GL_EXT_blend_minmax",
                                                      "GL_EXT_multi_draw_arrays"};

}  // namespace rastrum::gl
