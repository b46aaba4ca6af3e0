#pragma once

#include "app/subject/subject.h"
#include "gl/capture/player.h"

namespace rastrum {

// By its extension.
bool isCaptureFile(const std::filesystem::path& path);

// A frame of an OpenGL program. draw() plays its passes, and then only shows their result.
class CaptureSubject : public Subject {
 public:
  explicit CaptureSubject(const SubjectOptions& options);

  std::string name() const override { return inputs.front().filename(); }
  void draw(Frame& frame) override;
  std::optional<Format> premultipliedAs() const override { return std::nullopt; }
  std::optional<View> view() const override { return std::nullopt; }
  std::optional<glm::ivec2> ownSize() const override;
  std::optional<size_t> mainPass() const override;

  bool isAnimated() const override { return false; }
  void setTime(double) override {}
  void moveCamera(const CameraMove&) override {}
  void resetCamera() override {}

  const capture::Player& player() const { return *player_; }
  // Errors name the file.
  void play(Renderer& renderer);

 private:
  std::optional<capture::Player> player_;
  bool isStretched_;
};

// Fills the viewport with the texture.
template <Simd>
void showPicture(Frame& frame, const Sampler2D& picture, bool isOpaque, const Rect& viewport);

}  // namespace rastrum
