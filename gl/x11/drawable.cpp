#include "gl/x11/drawable.h"
#include "gl/capturing/capturer.h"

#include <glm/common.hpp>

namespace rastrum::x11 {

void Drawable::resize(glm::ivec2 size) {
  // A pbuffer may have no pixels, but an image may not.
  const auto make = [&](GLenum format, int samples) {
    return format != GL_NONE
               ? gl::Image::make(*gl::findInternalFormat(format), glm::clamp(size, 1, kMaxImageSide), samples)
               : gl::Image();
  };
  gl::Image newColor = make(colorFormat_, samples_), newDepthStencil = make(depthStencilFormat_, samples_);
  resolved_ = make(window && samples_ > 1 ? colorFormat_ : GL_NONE, 1);
  color = std::move(newColor);
  depthStencil = std::move(newDepthStencil);
  size_ = size;
}

void Drawable::followWindow() {
  if (!window) return;
  const std::optional<glm::ivec2> size = window->askSize();
  isWindowGone_ = !size;
  if (size ? *size != size_ : !color) resize(size.value_or(size_));
}

const gl::Image& Drawable::finishFrame(gl::Recorder& recorder) {
  if (samples_ == 1) {
    recorder.finishDrawingInto(*color.storage);
    return color;
  }
  recorder.resolve(color, resolved_);
  return resolved_;
}

void Drawable::show(gl::Recorder& recorder) {
  update();
  if (gl::Capturer::instance != nullptr) gl::Capturer::instance->swap(recorder, color, window->id());
  window->show(finishFrame(recorder).storage->texels.view(), recorder.renderer().threads());
  isBetweenFrames_ = true;
}

bool Drawable::swap(gl::Recorder& recorder) {
  if (!window) {
    if (gl::Capturer::instance != nullptr) gl::Capturer::instance->swap(recorder, color, 0);
    recorder.submit();
    return true;
  }
  update();
  if (depthStencil && isDoubleBuffered) {
    recorder.invalidate(depthStencil, gl::Aspect::Depth);
    if (depthStencil.format->stencilBits > 0) recorder.invalidate(depthStencil, gl::Aspect::Stencil);
  }
  show(recorder);
  return !isWindowGone_;
}

}  // namespace rastrum::x11
