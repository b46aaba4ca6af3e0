// A stage's shader as the inspector shows it: its source and, for GLSL, its run for one vertex or pixel.
#pragma once

#include <functional>
#include <memory>

#include "app/inspector/frame_capture.h"
#include "raster/shader_trace.h"

namespace rastrum::inspector {

struct StageContext;

// What the user has chosen to see of it.
struct ShaderViewing {
  static constexpr int kEnd = -1;

  int step = 0;  // Or kEnd, for each variable's last value.
  int corner = 0;
  std::string variable;  // To be shown as an image.

  bool operator==(const ShaderViewing&) const = default;
};

struct ShaderView {
  ShaderView(const FrameCapture& capture, ShaderStage stage, int corner);

  bool hasSteps() const { return run && !run->steps.empty(); }
  // There must be steps.
  size_t stepChosenBy(const ShaderViewing& viewing) const;
  // The lines that the run came to, in order.
  std::vector<int> linesRun() const;

  ShaderStage stage;
  int corners;
  ShaderListing listing;
  int firstLine = 1;  // A C++ shader is a part of its file.
  int startLine = 0;  // Of the stage's function in that.
  std::shared_ptr<const trace::ShaderRun> run;
  std::vector<ShaderValue> uniforms;
  std::string note;  // Why there are no steps, or what to know of them.
};

// As in "0.5, 1, 0". A matrix has a line for each row.
std::string valueText(const ShaderValue& value);
// What a step did, as in "i = 2; true".
std::string stepText(const trace::ShaderStep& step);

// Draws the figure of the chosen variable. Empty if the run has no such variable.
std::function<void()> variableFigure(const StageContext& context, const ShaderView& view);

}  // namespace rastrum::inspector
