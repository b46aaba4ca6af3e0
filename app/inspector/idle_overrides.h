#pragma once

#include "app/inspector/overlays.h"

namespace rastrum::inspector {

// A sentence for each override that leaves the picture as it was, which says why. They are tried one on top
// of the other, since the winding matters only once something is culled.
std::vector<std::string> explainIdleOverrides(const Breaks& breaks, Subject& subject, Renderer& renderer,
                                              Framebuffer& target, std::span<const PassEntry> passes,
                                              const PassChoice& pass);

}  // namespace rastrum::inspector
