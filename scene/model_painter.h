// Turns a model into draws.
#pragma once

#include <memory>
#include <optional>

#include "raster/frame.h"
#include "raster/thread_pool.h"
#include "scene/model.h"
#include "scene/pose.h"
#include "scene/render_settings.h"
#include "scene/view.h"

namespace rastrum {

// Copies share the textures and the lighting. Each has its own pose, so each can serve another thread.
class ModelPainter {
 public:
  // Decodes the images that these settings need, and poses the model.
  ModelPainter(std::shared_ptr<const Model> model, const RenderSettings& settings, ThreadPool& threads,
               const Moment& moment = {});
  ModelPainter(const ModelPainter& other, ThreadPool& threads);
  ModelPainter(ModelPainter&&) noexcept;
  ModelPainter& operator=(ModelPainter&&) noexcept;
  ~ModelPainter();

  void setMoment(const Moment& moment, ThreadPool& threads);

  // What happens to a surface whose box is outside the view. The picture is the same either way.
  enum class Unseen : uint8_t { Dropped, Kept };

  // Sets the frame's clear values and records the model, then the sky, then what is blended.
  // Depth is reversed: 1 at the view's near plane and 0 at its far one.
  // Over a background that is not opaque, the result has premultiplied alpha: see straight_alpha.h.
  // If the pass has the attachments of SurfaceImages, those are written too.
  void draw(Frame& frame, const View& view, Unseen unseen = Unseen::Dropped);
  // For a draw of the last frame that is one of the model's surfaces.
  std::optional<glm::dmat4> modelToWorld(size_t draw) const;

  const Model& model() const;
  const RenderSettings& settings() const;
  const Pose& pose() const;
  const Bounds& bounds() const;        // The pose's worldBounds().
  const Bounds& framedBounds() const;  // The same without stray vertices: what a camera should frame.
  glm::dvec3 towardsKeyLight() const;  // Where shadows are cast from.

  // What could not be drawn as the file asks, for the user.
  std::span<const std::string> warnings() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rastrum
