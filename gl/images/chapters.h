#pragma once

#include <array>

#include "gl/core/chapter.h"

namespace rastrum::gl {

extern const Chapter kPixelStorage, kTextureUnitCalls, kTextureImages, kTextureCopies, kCompressedImages,
    kTextureParameters, kTextureStorage, kTextureQueries, kBufferTextures;

inline constexpr std::array kImageChapters{&kPixelStorage,  &kTextureUnitCalls, &kTextureImages,
                                           &kTextureCopies, &kCompressedImages, &kTextureParameters, &kTextureStorage, &kTextureQueries, &kBufferTextures};
inline constexpr std::array kImageExtensions{"GL_EXT_color_buffer_float",
                                             "GL_EXT_color_buffer_half_float",
                                             "GL_EXT_discard_framebuffer",
                                             "GL_EXT_float_blend",
                                             "GL_EXT_read_format_bgra",
                                             "GL_EXT_sRGB",
                                             "GL_EXT_texture_filter_anisotropic",
                                             "GL_EXT_texture_format_BGRA8888",
                                             "GL_EXT_texture_rg", "GL_EXT_texture_sRGB_decode",
                                             "GL_EXT_texture_storage",
                                             "GL_EXT_unpack_subimage",
                                             "GL_NV_fbo_color_attachments",
                                             "GL_OES_compressed_ETC1_RGB8_texture",
                                             "GL_OES_depth24",
                                             "GL_OES_depth_texture",
                                             "GL_OES_depth_texture_cube_map",
                                             "GL_OES_fbo_render_mipmap",
                                             "GL_OES_packed_depth_stencil",
                                             "GL_OES_rgb8_rgba8",
                                             "GL_OES_texture_3D",
                                             "GL_OES_texture_float",
                                             "GL_OES_texture_float_linear",
                                             "GL_OES_texture_half_float",
                                             "GL_OES_texture_half_float_linear",
                                             "GL_OES_texture_npot"};
inline constexpr std::array kDesktopImageExtensions{"GL_ARB_color_buffer_float", "GL_ARB_depth_buffer_float", "GL_ARB_depth_texture", "GL_ARB_draw_buffers", "GL_ARB_framebuffer_object", "GL_ARB_half_float_pixel", "GL_ARB_internalformat_query", "GL_ARB_invalidate_subdata", "GL_ARB_pixel_buffer_object", "GL_ARB_sampler_objects", "GL_ARB_shadow", "GL_ARB_texture_border_clamp", "GL_ARB_texture_buffer_object", "GL_ARB_texture_buffer_object_rgb32", "GL_ARB_texture_buffer_range", "GL_ARB_texture_compression", "GL_ARB_texture_compression_rgtc", "GL_ARB_texture_cube_map", "GL_ARB_texture_filter_anisotropic", "GL_ARB_texture_float", "GL_ARB_texture_mirror_clamp_to_edge", "GL_ARB_texture_mirrored_repeat", "GL_ARB_texture_multisample", "GL_ARB_texture_non_power_of_two", "GL_ARB_texture_rectangle", "GL_ARB_texture_rg", "GL_ARB_texture_rgb10_a2ui", "GL_ARB_texture_storage", "GL_ARB_texture_storage_multisample", "GL_ARB_texture_swizzle", "GL_EXT_bgra", "GL_EXT_framebuffer_blit", "GL_EXT_framebuffer_multisample", "GL_EXT_framebuffer_object", "GL_EXT_framebuffer_sRGB", "GL_EXT_packed_depth_stencil", "GL_EXT_packed_float", "GL_EXT_texture3D", "GL_EXT_texture_array", "GL_EXT_texture_compression_rgtc", "GL_EXT_texture_compression_s3tc", "GL_EXT_texture_filter_anisotropic", "GL_EXT_texture_integer", "GL_EXT_texture_sRGB", "GL_EXT_texture_sRGB_decode", "GL_EXT_texture_shared_exponent", "GL_EXT_texture_snorm", "GL_EXT_texture_swizzle"};

}  // namespace rastrum::gl
