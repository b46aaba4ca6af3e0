#pragma once

#include <array>

#include "gl/core/chapter.h"

namespace rastrum::gl {

extern const Chapter kBufferObjects, kBufferMapping, kVertexAttributes, kCurrentAttributes,
    kVertexArrayObjects, kTransformFeedback;

inline constexpr std::array kVertexChapters{&kBufferObjects,     &kBufferMapping,      &kVertexAttributes,
                                            &kCurrentAttributes, &kVertexArrayObjects, &kTransformFeedback};

}  // namespace rastrum::gl
