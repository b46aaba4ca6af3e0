#pragma once

#include <array>

#include "gl/core/chapter.h"

namespace rastrum::gl {

extern const Chapter kRenderbuffers, kFramebufferObjects, kFramebufferQueries, kBufferSelection,
    kReadingPixels, kBlits;

inline constexpr std::array kFramebufferChapters{
    &kRenderbuffers, &kFramebufferObjects, &kFramebufferQueries, &kBufferSelection, &kReadingPixels, &kBlits};

}  // namespace rastrum::gl
