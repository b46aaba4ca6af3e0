#pragma once

#include <array>

#include "gl/core/chapter.h"

namespace rastrum::gl {

extern const Chapter kStateQueries, kSynchronization, kDebugOutput, kDebugLabels;

inline constexpr std::array kCoreChapters{&kStateQueries, &kSynchronization, &kDebugOutput, &kDebugLabels};
inline constexpr std::array kCoreExtensions{"GL_KHR_debug", "GL_OES_surfaceless_context"};

}  // namespace rastrum::gl
