#pragma once

#include <map>

#include "app/glsl/provided.h"
#include "app/subject/model_subject.h"
#include "scene/lessons/media.h"

namespace rastrum {

struct DrawItem;

// A model whose surfaces are drawn with the user's GLSL. The painter still orders them and sets their state.
class ShadedModel : public ModelSubject {
 public:
  ShadedModel(const SubjectOptions& options, Renderer& renderer, const Progress& progress = {});

  void draw(Frame& frame) override;
  void drawEvenUnseen(Frame& frame) override { draw(frame); }
  std::optional<View> view() const override { return shadedView_; }

  bool isAnimated() const override;
  void setTime(double seconds) override;

 private:
  Geometry geometryOf(const DrawItem& item, Frame& frame);
  glsl::SamplerBinding textureOf(const DrawItem& item, TextureRole role, const Frame& frame);

  std::shared_ptr<LessonMedia> media_;
  bool hasOwnPicture_;
  double seconds_;
  std::optional<View> shadedView_;

  // These are made when the shader first asks for them.
  std::map<std::pair<const Primitive*, bool>, std::optional<Primitive>> completed_;  // And whether it moves.
  std::map<const ModelImage*, Texture2D> images_;
};

}  // namespace rastrum
