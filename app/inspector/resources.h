// What a pass and a draw are set up with: attachments, state and, for a capture, the program's own objects.
#pragma once

#include "app/inspector/page.h"
#include "gl/capture/player.h"

namespace rastrum::inspector {

// These know of a capture's draws and textures. For others, they give null and `otherwise`.
const capture::PlayedDraw* playedAs(const Subject& subject, const Draw& draw);
std::string nameOfTexture(const Subject& subject, const Texture* texture, std::string_view otherwise = {});

// The name of the attribute that takes this location.
std::string attributeAt(const glsl::Interface& program, int location);

// A line for each draw of the pass. Control characters are escaped.
std::vector<std::string> drawLines(const Frame& frame);

// Of the pass, and of the draw that is being followed.
std::vector<Table> resourceTables(const FrameCapture& capture);

// The pass's attachments as they are after that draw, and the textures that the draw is given.
Page resourceImages(const FrameCapture& capture, glm::ivec2 size);

}  // namespace rastrum::inspector
