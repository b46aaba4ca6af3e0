// The one description of each stage, which the window, the PNGs, trace.json and index.html all show.
#pragma once

#include <fmt/format.h>

#include <glm/mat4x4.hpp>

#include "app/inspector/figures/figure_grid.h"
#include "app/inspector/frame_capture.h"
#include "app/inspector/shader_view.h"

namespace rastrum::inspector {

// A named list of numbers, a few words, or both.
struct Row {
  Row(std::string name, std::string words) : name(std::move(name)), words(std::move(words)) {}
  Row(std::string name, std::vector<double> values, int decimals = 3, std::string words = {})
      : name(std::move(name)), values(std::move(values)), decimals(decimals), words(std::move(words)) {}
  template <int kLength, class T>
  Row(std::string name, const glm::vec<kLength, T>& vector, int decimals = 3)
      : name(std::move(name)), decimals(decimals) {
    for (int i = 0; i < kLength; ++i) values.push_back(vector[i]);
  }
  Row(const trace::Value& value) : Row(value.name, value.value) { values.resize(value.components); }

  std::string text() const;

  std::string name;
  std::vector<double> values;
  int decimals = 3;
  std::string words;
};

template <class... Numbers>
std::vector<double> numbers(Numbers... each) {
  return {double(each)...};
}

struct Table {
  std::string title;
  std::vector<Row> rows;

  void add(std::span<const trace::Value> values) { rows.insert(rows.end(), values.begin(), values.end()); }
};

// Of the draw that is being followed.
struct Count {
  enum Kind : uint8_t { In, Out, Rejected };

  std::string_view kindName() const { return kind == In ? "in" : kind == Out ? "out" : "rejected"; }

  Kind kind;
  uint64_t number;
  std::string what;
};

// How the figures are looked at.
struct Viewing {
  Point orbitDegrees{62, 22};  // Of the outside camera, from the scene's own: around, and up.
  double zoom = 1;
  float morph = 0.5F;                            // From the frustum at 0 to the cube at 1.
  int varying = -1, named = 0, textureRead = 0;  // Which to show. By default, the varying is `uv`.
  std::array<ShaderViewing, 2> shaders;          // By ShaderStage.

  bool operator==(const Viewing&) const = default;
};

struct Page {
  Table& table(std::string title) { return tables.emplace_back(Table{std::move(title)}); }

  std::vector<Count> counts;
  std::vector<Table> tables;
  Image picture;
  std::vector<Plot> framePlots;
  std::optional<ShaderView> shader;  // Of the two stages that run one.
  bool showsVariable = false;
};

Table countsTable(const Page& page);

// What a stage's description reads and writes.
struct StageContext {
  const FrameCapture& capture;
  const Viewing& viewing;
  FigureGrid& grid;
  Page& page;

  // A figure of an image of the frame's size, where a click picks a pixel.
  Plot frameFigure(std::string_view caption, const Image& image, const Box& region, const Legend& legend = {},
                   double brightness = 1) const;
  // The same, with the primitive and the pixel marked.
  Plot markedFigure(std::string_view caption, const Image& image, const Box& region,
                    Legend legend = {}) const;
  // Puts the stage's shader on the page. Returns what draws its chosen variable, if it has one.
  std::function<void()> addShader(ShaderStage stage) const;
  // Says why the primitive has no fragment at the pixel.
  std::string whyNoFragment() const;
};

struct Stage {
  std::string_view name, title, source;
  std::string_view explanation;
  void (*describe)(const StageContext&);
};

extern const Stage kVertexInput, kVertexShader, kClipping, kDivide, kCulling, kCoverage, kInterpolation,
    kDepthStencil, kFragmentShader, kBlending;

inline constexpr std::array kStages{&kVertexInput,    &kVertexShader, &kClipping,      &kDivide,
                                    &kCulling,        &kCoverage,     &kInterpolation, &kDepthStencil,
                                    &kFragmentShader, &kBlending};

// Which of these varyings shows perspective correction best.
size_t defaultVarying(std::span<const std::string> names);

// As in "3. Clipping".
std::string numberedTitle(const Stage& stage);
// As in: draw 1 "cube", triangle 4, pixel 300,200.
std::string followedText(const FrameCapture& capture);

Page describe(const Stage& stage, const FrameCapture& capture, const Viewing& viewing, glm::ivec2 size);

// Outlines the primitive and rings the pixel.
void markFollowed(Canvas& canvas, const FrameCapture& capture, const Plot& plot);
Legend followedKeys(const FrameCapture& capture);

// Dots and names the corners of a primitive.
void nameCorners(Canvas& canvas, const Polygon& corners);

}  // namespace rastrum::inspector
