#pragma once

#include <array>

#include "gl/core/chapter.h"

namespace rastrum::gl {

extern const Chapter kBufferObjects, kBufferMapping, kVertexAttributes, kVertexArrayObjects,
    kTransformFeedback;

inline constexpr std::array kVertexChapters{&kBufferObjects, &kBufferMapping, &kVertexAttributes,
                                            &kVertexArrayObjects, &kTransformFeedback};

}  // namespace rastrum::gl
