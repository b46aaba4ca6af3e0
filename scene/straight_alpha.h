#pragma once

#include "raster/format.h"
#include "raster/image.h"

namespace rastrum {

// From premultiplied alpha to the straight alpha that image files hold. `format` is what the picture was
// drawn as: in Srgb8Alpha8, it is the light that was multiplied, and not the bytes.
void straightenAlpha(Image& image, Format format);

}  // namespace rastrum
