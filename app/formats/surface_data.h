// What a model's shaders leave in a framebuffer's data planes (scene/render_settings.h), as files.
#pragma once

#include "raster/framebuffer.h"
#include "scene/file.h"
#include "scene/model.h"

namespace rastrum {

enum class SurfaceData : uint8_t { Depth, Normals, Ids };

// A NumPy array of height by width: float32 depths, three float32 for each normal, or int32 node indices.
Bytes surfaceArray(const Framebuffer& planes, SurfaceData data);

// The same for the eye. It is black where nothing is hit.
Image surfacePicture(const Framebuffer& planes, SurfaceData data);

// JSON: for each id, the name of its node and its colour in the picture.
std::string idTable(const Model& model);

}  // namespace rastrum
