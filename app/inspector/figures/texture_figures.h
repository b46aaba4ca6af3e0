// Figures of one texture read.
#pragma once

#include "app/inspector/page.h"

namespace rastrum::inspector {

// As in "+X".
std::string faceName(int face);

// Where the read falls: on its mip level, or on the unfolded cube.
void plotTexture(const StageContext& context, const trace::TextureRead& read);

// The texels around it on each level that is read, with the share that each gives.
void plotFootprint(const StageContext& context, const trace::TextureRead& read);

}  // namespace rastrum::inspector
