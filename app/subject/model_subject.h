#pragma once

#include "app/subject/subject.h"
#include "scene/calibration.h"
#include "scene/model_painter.h"

namespace rastrum {

// A scene of one or more model files, and its camera.
class ModelSubject : public Subject {
 public:
  ModelSubject(const SubjectOptions& options, Renderer& renderer, const Progress& progress = {});
  // Shares the models and their textures, and may draw on another thread.
  ModelSubject(const ModelSubject& other, ThreadPool& threads);

  std::string name() const override { return inputs.front().filename(); }
  void draw(Frame& frame) override;
  std::optional<View> view() const override { return view_; }

  void drawEvenUnseen(Frame& frame) override;
  std::optional<glm::dmat4> modelToWorld(size_t draw) const override { return painter_.modelToWorld(draw); }
  std::string attributeName(size_t slot) const override;
  Format colorFormat() const override { return settings().colorFormat(); }
  bool hasSkyBehind() const override { return settings().showsSky(); }

  bool isAnimated() const override { return duration() > 0; }
  std::optional<double> duration() const override;
  void setTime(double seconds) override;

  void moveCamera(const CameraMove& move) override;
  void resetCamera() override { frameWith(firstFraming_); }

  // Places the camera afresh at the next draw.
  void frameWith(const CameraOptions& framing);
  const CameraOptions& framing() const { return framing_; }

  // Known from the first draw on. One that was set or moved stays put, whatever the picture's shape.
  const Camera& camera() const { return camera_; }
  void setCamera(const Camera& camera);
  // Takes the camera's place for good.
  void setCalibration(const Calibration& calibration) { calibration_ = calibration; }

  // Brings the pose and the camera up to date, as draw() does, and returns the view.
  const View& aim(double aspect, ThreadPool& threads);

  const ModelPainter& painter() const { return painter_; }
  const Model& model() const { return painter_.model(); }  // The first.
  const RenderSettings& settings() const { return painter_.settings(); }
  const Bounds& bounds() const { return painter_.framedBounds(); }

  // Of the first model.
  int animation() const { return scene_.objects.at(0).moment.animation.value_or(0); }
  void setAnimation(int animation);

 protected:
  // As drawEvenUnseen(), through another view. aim() comes first.
  void drawThrough(const View& view, Frame& frame) { painter_.draw(frame, view, ModelPainter::Unseen::Kept); }

 private:
  void loadModels(const SubjectOptions& options, ThreadPool& threads, const Progress& progress);
  void chooseParts(const SubjectOptions& options);
  void collectWarnings(bool strict);
  void updateView(const Frame& frame);

  Scene scene_;
  ModelPainter painter_;  // It catches up with the scene in aim().

  CameraOptions firstFraming_, framing_;
  std::optional<double> framedAspect_;
  bool cameraIsHeld_ = false;
  Camera camera_;
  std::optional<Calibration> calibration_;
  std::optional<View> view_;
};

// The files that a model refers to: buffers, material libraries and images.
std::vector<std::filesystem::path> filesOf(const Model& model);

}  // namespace rastrum
