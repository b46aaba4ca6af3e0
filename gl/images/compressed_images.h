#pragma once

#include <glm/vec3.hpp>

#include "gl/images/formats.h"

namespace rastrum::gl {

// Of the blocks of such an image.
size_t compressedBytes(const InternalFormat& format, glm::ivec3 size);

}  // namespace rastrum::gl
