// The words for what a trace holds.
#pragma once

#include <cmath>
#include <string>

#include "raster/trace.h"

namespace rastrum::inspector {

// In the order of their enumerations.
constexpr std::string_view kCompareNames[] = {
    "never", "less", "equal", "less or equal", "greater", "not equal", "greater or equal", "always"};
constexpr std::string_view kCullNames[] = {"none", "back faces", "front faces"};

// The pipeline calls the plane of least z the near one. Under reversed depth, as in models, it is the far
// one.
inline bool hasReversedDepth(const Draw& draw) { return draw.state.clipDepth == ClipDepth::ZeroToW; }

std::string_view nameOf(trace::Fate fate, const Draw& draw);  // Follows "it is".
std::string_view nameOf(trace::Outcome outcome);
std::string_view nameOf(ClipPlane plane, const Draw& draw);

// "point", "line" or "triangle".
std::string_view kindOf(const Draw& draw);
// A, B and C.
std::string cornerName(size_t corner);
// As in: draw 1 "cube", triangle 4. Control characters in the label are escaped.
std::string primitiveName(const Frame& frame, size_t draw, uint32_t primitive);

// What became of a primitive at one pixel.
struct Verdict {
  // clipped, culled, missed, discarded, failed stencil, failed depth, masked, overdrawn, blended or won.
  std::string_view word;
  std::string reason;
};

Verdict verdictOn(const Frame& frame, const trace::PixelEvent& event);

// Rounding leaves 6e-17 of the cosine of a right angle. People are shown 0.
inline double withoutNoise(double value) { return std::abs(value) < 1e-13 ? 0 : value; }

// How a pixel's history starts: "cleared to" or "loaded as".
inline std::pair<std::string_view, std::string_view> startOf(const Frame& frame) {
  if (frame.pass().color[0].load == Load::Keep) return {"loaded", "as"};
  return {"cleared", "to"};
}

// As in "255 128 0 255".
std::string bytesText(Rgba8 color);
// As an image file holds it: with straight alpha.
Rgba8 asSaved(const Frame& frame, Rgba8 premultiplied);

}  // namespace rastrum::inspector
