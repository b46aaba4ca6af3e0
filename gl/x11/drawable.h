// The images of a default framebuffer, and the window that shows them, if there is one.
#pragma once

#include <utility>

#include "gl/drawing/recorder.h"
#include "gl/framebuffers/framebuffer.h"
#include "gl/x11/window.h"

namespace rastrum::x11 {

class Drawable : public gl::Surface {
 public:
  // Internal formats, of which the second may be GL_NONE.
  Drawable(GLenum colorFormat, GLenum depthStencilFormat, int samples)
      : colorFormat_(colorFormat), depthStencilFormat_(depthStencilFormat), samples_(samples) {}

  glm::ivec2 size() const { return size_; }
  // Makes new images, all zero.
  void resize(glm::ivec2 size);
  // Resizes them if the window has another size now.
  void followWindow();

  // A program learns of a new size between two frames, so a frame's first use is the time to look.
  void update() override {
    if (std::exchange(isBetweenFrames_, false)) followWindow();
  }

  void expectResize() override { isBetweenFrames_ = true; }
  void showFront(gl::Recorder& recorder) override {
    if (window) show(recorder);
  }

  // Runs what is recorded, and shows it. Returns false if the window is gone.
  bool swap(gl::Recorder& recorder);

  std::optional<Window> window;

 private:
  void show(gl::Recorder& recorder);
  // Leaves one sample for each pixel in the image that it returns.
  const gl::Image& finishFrame(gl::Recorder& recorder);

  GLenum colorFormat_, depthStencilFormat_;
  int samples_;
  glm::ivec2 size_{0};
  gl::Image resolved_;
  bool isBetweenFrames_ = true, isWindowGone_ = false;
};

}  // namespace rastrum::x11
