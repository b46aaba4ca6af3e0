// What can be shown in place of a frame's colours, and what can be broken in it.
#pragma once

#include "app/inspector/figures/charts.h"

namespace rastrum::inspector {

struct FrameOverlay {
  std::string_view name, meaning;
  Chart (*chart)(const FrameCapture&);
};

// The first is the picture as it is.
std::span<const FrameOverlay> frameOverlays();

// Each overrides one setting of every draw, to show what it is for.
struct Breaks {
  std::optional<Compare> depthCompare;
  std::optional<Cull> cull;
  bool flipsWinding = false, isAffine = false, ignoresMips = false;
  bool dropsSamples = false;  // Only a note: the window gives the inspector a target of one sample.

  void applyTo(Frame& frame) const;
  bool operator==(const Breaks&) const = default;
};

}  // namespace rastrum::inspector
