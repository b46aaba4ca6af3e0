#include "app/inspector/shader_view.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "app/inspector/cpp_shaders.h"
#include "app/inspector/figures/charts.h"
#include "app/inspector/page.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

std::shared_ptr<const trace::ShaderRun> runOf(const FrameCapture& capture, ShaderStage stage, int corner) {
  const Followed& at = capture.followed;
  const bool isVertex = stage == ShaderStage::Vertex;
  const Memo::Inputs inputs{int64_t(at.draw) << 32 | at.primitive,
                            isVertex ? corner : at.pixel.x << 16 | at.pixel.y};
  return capture.memo.recall(isVertex ? "vertex run" : "fragment run", inputs, [&] {
    return std::make_shared<const trace::ShaderRun>(
        isVertex ? trace::vertexShaderRun(capture.frame, at.draw, at.primitive, corner)
                 : trace::fragmentShaderRun(capture.frame, at.draw, at.primitive, at.pixel));
  });
}

std::string noteOn(const trace::ShaderRun& run) {
  if (run.steps.empty()) return "The shader does not run at this pixel.";
  std::vector<std::string> notes;
  if (!run.unusedInputs.empty())
    notes.push_back(
        fmt::format("No result depends on {}, so the draw has no data for that, and it reads as 0.",
                    fmt::join(run.unusedInputs, ", ")));
  if (run.skippedSteps > 0)
    notes.push_back(fmt::format("The last step stands for {} more.", run.skippedSteps));
  return fmt::to_string(fmt::join(notes, " "));
}

std::string numberText(const ShaderVariable& variable, double number) {
  if (variable.scalar == ShaderVariable::Scalar::Bool) return number != 0 ? "true" : "false";
  if (std::isnan(number)) return "NaN";
  // A lone number stays exact, since a branch or a division may turn on its being 0.
  if (variable.scalars() > 1) number = withoutNoise(number);
  return variable.scalar == ShaderVariable::Scalar::Float ? fmt::format("{:.5g}", number + 0.0)
                                                          : fmt::format("{:.0f}", number);
}

std::string briefText(const ShaderValue& value) {
  if (value.columns > 1) return value.typeName() + "(...)";
  return value.rows > 1 ? "(" + valueText(value) + ")" : valueText(value);
}

struct ChosenVariable {
  trace::VariableValue value;
  const trace::ShaderStep* step;  // Null for the shader's end.
};

// One that the step's function cannot see is shown as it ends up.
std::optional<ChosenVariable> chosenVariable(const ShaderView& view, const ShaderViewing& viewing) {
  if (viewing.variable.empty() || !view.hasSteps()) return std::nullopt;
  const size_t step = view.stepChosenBy(viewing);
  for (const trace::VariableValue& value : view.run->variablesAfter(step))
    if (value.name == viewing.variable)
      return ChosenVariable{value, viewing.step == ShaderViewing::kEnd ? nullptr : &view.run->steps[step]};
  for (const trace::ShaderStep& other : std::views::reverse(view.run->steps))
    for (const trace::VariableValue& value : other.changes)
      if (value.name == viewing.variable) return ChosenVariable{value, nullptr};
  return std::nullopt;
}

}  // namespace

ShaderView::ShaderView(const FrameCapture& capture, ShaderStage stage, int corner)
    : stage(stage), corners(capture.draw().corners()), uniforms(trace::uniformsOf(capture.draw())) {
  const Program& program = *capture.draw().shader.program;
  if (program.source == nullptr) {
    const std::optional<CppShader> found = findCppShader(capture.subject, program.name, stage);
    if (found)
      std::tie(listing, firstLine, startLine) = std::tie(found->listing, found->firstLine, found->startLine);
    note = found ? "This shader is C++. One in GLSL can be stepped: see --shader and --starter."
                 : "This shader has no source to show.";
    return;
  }
  listing = program.source->listing(stage);
  if (trace::sourceOf(capture.draw(), stage) == nullptr) {
    note = "These vertices come from a geometry shader, so the vertex shader cannot be stepped for them.";
    return;
  }
  try {
    run = runOf(capture, stage, std::min(corner, corners - 1));
    note = noteOn(*run);
  } catch (const Error& fault) {
    note = fmt::format("This shader cannot be stepped: {}", fault.what());
  }
}

size_t ShaderView::stepChosenBy(const ShaderViewing& viewing) const {
  return std::min(size_t(viewing.step), run->steps.size() - 1);
}

std::vector<int> ShaderView::linesRun() const {
  std::set<int> lines;
  if (run)
    for (const trace::ShaderStep& step : run->steps) lines.insert(step.line);
  return {lines.begin(), lines.end()};
}

std::string valueText(const ShaderValue& value) {
  const bool isMatrix = value.columns > 1;
  std::string text;
  for (int row = 0; row < value.rows; ++row)
    for (int column = 0; column < value.columns; ++column)
      text += fmt::format("{}{:>{}}",
                          row + column == 0 ? ""
                          : !isMatrix       ? ", "
                          : column == 0     ? "\n"
                                            : " ",
                          numberText(value, value.numbers[column * value.rows + row]), isMatrix ? 10 : 0);
  return text;
}

std::string stepText(const trace::ShaderStep& step) {
  constexpr size_t kMostChanges = 4;
  std::vector<std::string> parts;
  for (const trace::VariableValue& change : step.changes) {
    if (parts.size() < kMostChanges) parts.push_back(change.name + " = " + briefText(change));
    if (parts.size() == kMostChanges && step.changes.size() > kMostChanges) parts.emplace_back("...");
  }
  std::vector<std::string> results(step.result.size());
  std::ranges::transform(step.result, results.begin(), briefText);
  const std::string result = fmt::to_string(fmt::join(results, ", "));
  if (step.kind == Probe::Kind::Branch) parts.push_back(result);
  if (step.kind == Probe::Kind::Return) parts.push_back("returns " + result);
  if (step.kind == Probe::Kind::Call) parts.emplace_back("calls");
  if (step.kind == Probe::Kind::Discard) parts.emplace_back("discards the fragment");
  return fmt::to_string(fmt::join(parts, "; "));
}

std::function<void()> variableFigure(const StageContext& context, const ShaderView& view) {
  const std::optional<ChosenVariable> chosen =
      chosenVariable(view, context.viewing.shaders[size_t(view.stage)]);
  if (!chosen) return {};
  context.page.showsVariable = true;
  return [&context, &view, variable = chosen->value, step = chosen->step] {
    const FrameCapture& capture = context.capture;
    const trace::Moment moment = step != nullptr ? step->moment : trace::Moment();
    const Memo::Inputs inputs{
        int64_t(capture.followed.draw) << 32 | variable.probe << 16 | variable.part << 1 | int(view.stage),
        int64_t{moment.turn} * 65536 + moment.probe};
    const Chart& chart = capture.memo.recall("variable", inputs, [&] {
      const trace::Measured measured =
          trace::measureVariable(capture.frame, capture.followed.draw, view.stage, variable, moment);
      return namedValueChart(measured);
    });
    const std::string when = step == nullptr ? "as it ends up"
                             : moment.turn == 1
                                 ? fmt::format("after line {}", step->line)
                                 : fmt::format("after line {} has run {} times", step->line, moment.turn);
    context.markedFigure(fmt::format("'{}' {}, {}.", variable.name, when,
                                     view.stage == ShaderStage::Vertex ? "blended between the draw's vertices"
                                                                       : "at every pixel of the draw"),
                         chart.image, capture.aroundDraw(), chart.legend);
  };
}

}  // namespace rastrum::inspector
