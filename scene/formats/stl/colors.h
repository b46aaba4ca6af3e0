// The colours that some programs keep in the two spare bytes of a binary STL's triangles.
#pragma once

#include "scene/model.h"

namespace rastrum::stl {

// Gives the solid its colours, if the file has any. `words` holds each triangle's spare bytes.
void addColors(std::string_view comment, std::span<const uint16_t> words, Primitive& solid,
               Material& material);

}  // namespace rastrum::stl
