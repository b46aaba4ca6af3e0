// SurfaceImages as files.
#pragma once

#include "scene/file.h"
#include "scene/model.h"
#include "scene/surface_images.h"

namespace rastrum {

enum class SurfaceData : uint8_t { Depth, Normals, Ids };

// A NumPy array of height by width: float32 depths, three float32 for each normal, or int32 node indices.
Bytes surfaceArray(const SurfaceImages& images, SurfaceData data);

// The same for the eye. It is black where nothing is hit.
Image surfacePicture(const SurfaceImages& images, SurfaceData data);

// JSON: for each id, the name of its node and its colour in the picture.
std::string idTable(const Model& model);

}  // namespace rastrum
