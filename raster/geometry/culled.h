// What culling decided about 16 primitives.
#pragma once

#include "raster/simd/lanes.h"

namespace rastrum {

struct Culled {
  // Each primitive is in at most one of these. The bounding boxes of the rest hold no sample.
  LaneBits outside;  // Wholly beyond one plane, or not finite.
  LaneBits needsClipping;
  LaneBits degenerate;
  LaneBits facesAway;
  LaneBits visible;

  LaneBits clockwise, facesBack;
  FloatLanes doubleArea;
  IntLanes minX, minY, maxX, maxY;  // Pixels, for the visible ones.
};

}  // namespace rastrum
