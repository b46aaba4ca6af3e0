#pragma once

#include "scene/model.h"

namespace rastrum::obj {

// Scanners and MeshLab write a surface's colours twice: at its vertices, and in a texture or in Kd. Their
// product would be too dark, so this keeps the finer of the two.
void showColorsOnce(Model& model);

}  // namespace rastrum::obj
