// A context of OpenGL 3.3 without a window, on one of the drivers that libglvnd has loaded.
#pragma once

#include <string>
#include <string_view>

namespace rastrum::bench {

// It lasts until the process ends.
class GlContext {
 public:
  // On the first device whose GL_RENDERER starts with `renderer`.
  explicit GlContext(std::string_view renderer);

  void makeCurrent() const;
  // The driver's name and version.
  const std::string& description() const { return description_; }

 private:
  bool open(void* device);

  void *display_ = nullptr, *context_ = nullptr;
  std::string description_;
};

}  // namespace rastrum::bench
