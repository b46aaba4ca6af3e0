#pragma once

#include <array>

#include "gl/core/chapter.h"

namespace rastrum::gl {

extern const Chapter kPixelStorage, kTextureUnitCalls, kTextureImages, kTextureCopies, kCompressedImages,
    kTextureParameters;

inline constexpr std::array kImageChapters{&kPixelStorage,  &kTextureUnitCalls, &kTextureImages,
                                           &kTextureCopies, &kCompressedImages, &kTextureParameters};
inline constexpr std::array kImageExtensions{"GL_EXT_color_buffer_float",
                                             "GL_EXT_color_buffer_half_float",
                                             "GL_EXT_discard_framebuffer",
                                             "GL_EXT_float_blend",
                                             "GL_EXT_read_format_bgra",
                                             "GL_EXT_sRGB",
                                             "GL_EXT_texture_filter_anisotropic",
                                             "GL_EXT_texture_format_BGRA8888",
                                             "GL_EXT_texture_rg",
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
inline constexpr std::array kDesktopImageExtensions{"GL_ARB_sampler_objects",
                                                    "GL_EXT_texture_filter_anisotropic"};

}  // namespace rastrum::gl
