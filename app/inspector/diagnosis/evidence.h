// What the pipeline made of one captured draw, and what it would make of an altered copy.
#pragma once

#include "app/inspector/diagnosis/diagnosis.h"
#include "gl/capture/player.h"
#include "raster/trace.h"

namespace rastrum::inspector {

// How far a draw gets.
enum class Progress : uint8_t {
  Collapsed,  // Its vertices fall on one point, or are not finite.
  Uncovered,
  Rejected,  // It covers samples, and all fail.
  Black,     // Or NaN, or transparent.
  Seen,
};

struct Evidence {
  uint64_t count(trace::Fate fate) const { return geometry.fates[size_t(fate)]; }
  uint64_t count(trace::Outcome outcome) const { return samples[size_t(outcome)]; }
  Progress progress() const;

  const capture::PlayedDraw* played = nullptr;
  size_t draw = 0;  // The first of the frame's that it became.

  trace::GeometryCounts geometry;
  // Of a spread of its vertices, in clip space.
  glm::vec4 low{INFINITY}, high{-INFINITY};
  uint64_t cornersInView = 0;

  std::array<uint64_t, trace::kOutcomes> samples{};
  // Where it is in front at the end of the pass.
  uint64_t pixels = 0, nanPixels = 0, blackPixels = 0, transparentPixels = 0;
};

// One for each of the program's draws in the frame. `playedAs` is null for a clear.
std::vector<Evidence> gatherEvidence(const Frame& frame,
                                     const std::function<const capture::PlayedDraw*(const Draw&)>& playedAs);

// A draw under suspicion, in the pass that is about to be drawn.
struct Suspect {
  // The altered draw, alone in that pass. None once the frame has had its share of trials.
  std::optional<Evidence> trial(const std::function<void(capture::PlayedDraw&)>& alter) const;

  const capture::DrawRecord& record() const { return *evidence.played->record; }
  const glsl::Interface& program() const { return *evidence.played->program->interface; }

  const capture::Capture& capture;
  const capture::PassRecord& pass;
  const Frame& frame;
  const Evidence& evidence;
  int& trialsLeft;
};

// Each gives the rest of a sentence about the draw, if it finds a cause of its kind.
using Finding = std::optional<Cause>;
inline Cause mistake(std::string_view kind, std::string text) {
  return {Cause::Weight::Mistake, kind, std::move(text)};
}
inline Cause symptom(std::string_view kind, std::string text) {
  return {Cause::Weight::Symptom, kind, std::move(text)};
}

// inputs.cpp
Finding wrongStride(const Suspect& suspect);
Finding transposedMatrix(const Suspect& suspect);
Finding missingInput(const Suspect& suspect);
Finding unusableTexture(const Suspect& suspect);

// fates.cpp
Finding emptyRectangle(const Suspect& suspect);
Finding lostInGeometry(const Suspect& suspect);
Finding lostInTests(const Suspect& suspect);
Finding lostInShading(const Suspect& suspect);

}  // namespace rastrum::inspector
