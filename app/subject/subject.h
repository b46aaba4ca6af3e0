// Something that can be drawn: a model with its camera, a lesson or a capture. Every command works on one.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/options.h"
#include "raster/renderer.h"
#include "scene/camera.h"

namespace rastrum {

struct LiveShaders;

class Subject {
 public:
  virtual ~Subject() = default;

  virtual std::string name() const = 0;

  // Sets the frame's clear colour and records the draws. The picture has premultiplied alpha.
  virtual void draw(Frame& frame) = 0;
  // What the bytes of that picture stand for.
  virtual Format colorFormat() const { return Format::Rgba8; }
  // The same, but none if its alpha is to be saved as it is.
  virtual std::optional<Format> premultipliedAs() const { return colorFormat(); }
  // Where the last draw() looked from. A flat lesson has no view.
  virtual std::optional<View> view() const = 0;

  // For the inspector. As draw(), but without first dropping what lies outside the view.
  virtual void drawEvenUnseen(Frame& frame) { draw(frame); }
  // The model matrix of one of the last frame's draws, if the subject knows it.
  virtual std::optional<glm::dmat4> modelToWorld(size_t /*draw*/) const { return std::nullopt; }
  virtual std::string attributeName(size_t slot) const { return fmt::format("attribute {}", slot); }

  // Whether it stands before a sky that is no part of it.
  virtual bool hasSkyBehind() const { return false; }

  // The size of the picture, if that is the subject's to say.
  virtual std::optional<glm::ivec2> ownSize() const { return std::nullopt; }
  // If draw() only shows what passes of its own have drawn: which of those to inspect first.
  virtual std::optional<size_t> mainPass() const { return std::nullopt; }

  virtual bool isAnimated() const = 0;
  // How long the animation is, if it has an end.
  virtual std::optional<double> duration() const { return std::nullopt; }
  virtual void setTime(double seconds) = 0;

  virtual void moveCamera(const CameraMove& move) = 0;
  virtual void resetCamera() = 0;

  // The files that it was made from, and what was wrong with them but could be worked around.
  std::vector<std::filesystem::path> inputs;
  std::vector<std::string> warnings;

  std::shared_ptr<LiveShaders> shaders;  // The user's GLSL, if it is drawn with any.
};

// Hears the share of a load that is done, from 0 to 1. It may throw to cancel.
using Progress = std::function<void(double)>;

// Nothing else may use the renderer meanwhile. The subject does not keep it.
std::unique_ptr<Subject> openSubject(const SubjectOptions& options, Renderer& renderer,
                                     const Progress& progress = {});

void drawSubject(Subject& subject, Renderer& renderer, Framebuffer& target);

}  // namespace rastrum
