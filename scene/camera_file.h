// Cameras as JSON. docs/scripting.md describes the format.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scene/calibration.h"
#include "scene/file.h"

namespace rastrum {

// The file holds one camera or an array of them. An error names the file and the member at fault.
std::vector<Calibration> loadCameras(const std::filesystem::path& path);
std::vector<Calibration> readCameras(ByteView bytes);

// One camera, for a picture of this size.
std::string cameraJson(const View& view, glm::ivec2 size);

}  // namespace rastrum
