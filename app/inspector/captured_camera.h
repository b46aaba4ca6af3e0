// OpenGL has no camera, but the diagrams of a captured draw are far plainer with one.
#pragma once

#include "gl/capture/player.h"
#include "scene/view.h"

namespace rastrum::inspector {

// The perspective in whichever of the draw's matrices gave this vertex its z and w. Unless a uniform is named
// as a view matrix, the world is taken to be the camera's own space.
std::optional<View> cameraOf(const capture::PlayedDraw& draw, const glm::dvec4& clipPosition);

}  // namespace rastrum::inspector
