#pragma once

#include "raster/image.h"
#include "scene/file.h"

namespace rastrum {

// An OpenEXR file's bytes, with one channel of 32-bit floats named Z. It is compressed without loss.
Bytes encodeDepthExr(const Grid<float>& depth);

}  // namespace rastrum
