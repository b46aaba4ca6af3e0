// Draws what a parser accepted, as `rastrum render` would, but small. A broken promise aborts.
#pragma once

#include "scene/calibration.h"
#include "scene/model.h"
#include "scene/sky.h"

namespace rastrum::fuzz {

// At rest and part way through its first animation, framed and through its first camera.
void drawModel(Model model);

void drawUnderSky(const Model& model, Sky sky);
void drawThrough(const Model& model, const Calibration& calibration);

}  // namespace rastrum::fuzz
