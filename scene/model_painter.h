// Turns the models of a scene into draws.
#pragma once

#include <memory>
#include <optional>

#include "raster/frame.h"
#include "raster/thread_pool.h"
#include "scene/labels.h"
#include "scene/scene.h"
#include "scene/view.h"

namespace rastrum {

// Copies share the textures and the lighting. Each has its own pose, so each can serve another thread.
class ModelPainter {
 public:
  // It can draw once it has a scene.
  ModelPainter();
  // A scene of one model.
  ModelPainter(std::shared_ptr<const Model> model, const RenderSettings& settings, ThreadPool& threads,
               const Moment& moment = {});
  ModelPainter(const ModelPainter& other, ThreadPool& threads);
  ModelPainter(ModelPainter&&) noexcept;
  ModelPainter& operator=(ModelPainter&&) noexcept;
  ~ModelPainter();

  // Decodes images and poses models, as far as the scene differs from the last one. Throws as checkScene()
  // and Pose::evaluate() do.
  void setScene(const Scene& scene, ThreadPool& threads);
  // The same with another painter's scene, whose sky it shares.
  void follow(const ModelPainter& other, ThreadPool& threads);

  // What happens to a surface whose box is outside the view. The picture is the same either way.
  enum class Unseen : uint8_t { Dropped, Kept };

  // Sets the frame's clear values and records the models, then the sky, then what is blended.
  // Depth is reversed: 1 at the view's near plane and 0 at its far one.
  // Over a background that is not opaque, the result has premultiplied alpha: see straight_alpha.h.
  // If the pass has the attachments of SurfaceImages, those are written too: see drawImages().
  // Otherwise the picture may be supersampled, unless unseen surfaces are kept. The frame then gets no depth.
  void draw(Frame& frame, const View& view, Unseen unseen = Unseen::Dropped);
  // For a draw of the last frame that is one of the model's surfaces.
  std::optional<glm::dmat4> modelToWorld(size_t draw) const;
  const struct DrawItem* itemOf(size_t draw) const;

  const Scene& scene() const;
  const RenderSettings& settings() const;                 // The scene's, with their environment.
  const Pose* poseOf(int object) const;                   // Null if it is hidden.
  std::span<const SurfaceSource> surfaceSources() const;  // For each value of SurfaceImages::id.
  const Bounds& bounds() const;                           // Of every vertex.
  const Bounds& framedBounds() const;  // The same without stray vertices: what a camera should frame.
  glm::dvec3 towardsKeyLight() const;  // Where shadows are cast from.

  // What could not be drawn as the files ask, for the user.
  std::vector<std::string> warnings() const;

  // For a scene of one model.
  const Model& model() const;
  const Pose& pose() const;
  void setMoment(const Moment& moment, ThreadPool& threads);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rastrum
