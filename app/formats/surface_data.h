// SurfaceImages as files.
#pragma once

#include "scene/file.h"
#include "scene/labels.h"
#include "scene/surface_images.h"

namespace rastrum {

// A NumPy array of height by width, with a third axis if a pixel has several numbers.
Bytes surfaceArray(const SurfaceImages& images, SurfaceAttachment which);

// Depths times a scale, rounded. One that does not fit becomes 0, as where nothing is hit.
struct ScaledDepth {
  ScaledDepth(const Grid<float>& depth, double scale);

  Grid<uint16_t> values;
  size_t misfits = 0;
};

// JSON: for each id, what it stands for and its colour in the picture.
std::string idTable(const Scene& scene, IdKind kind);

}  // namespace rastrum
