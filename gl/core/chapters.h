#pragma once

#include <array>

#include "gl/core/chapter.h"

namespace rastrum::gl {

extern const Chapter kStateQueries, kSynchronization, kDebugOutput, kDebugLabels;

inline constexpr std::array kCoreChapters{&kStateQueries, &kSynchronization, &kDebugOutput, &kDebugLabels};
inline constexpr std::array kCoreExtensions{"GL_EXT_debug_marker", "GL_KHR_debug", "GL_OES_EGL_sync",
                                            "GL_OES_surfaceless_context"};
inline constexpr std::array kDesktopCoreExtensions{"GL_ARB_debug_output", "GL_ARB_sync", "GL_KHR_debug"};

// KHR_debug's calls have a suffix in OpenGL ES only, and programs try both names.
#define RASTRUM_KHR_CALL(function) RASTRUM_CALL(function), RASTRUM_ALIAS(function, KHR)

}  // namespace rastrum::gl
