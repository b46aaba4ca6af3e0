// The SDL window, and the way from a finished picture to the screen.
#pragma once

#include <memory>
#include <string>

#include "raster/image.h"
#include "raster/thread_pool.h"

struct SDL_Window;
struct SDL_Renderer;
struct SDL_Texture;

namespace rastrum {

// There is nowhere to open a window.
struct NoDisplay : Error {
  using Error::Error;
};

// How many times larger text must be to stay readable on a screen of this many pixels from top to bottom.
int textScaleFor(float dotsPerInch, int screenHeight);

class Display {
 public:
  explicit Display(glm::ivec2 size);

  // On a HiDPI screen, one of the units that mouse events use is several pixels.
  glm::ivec2 pixelSize() const;
  float pixelsPerUnit() const;
  int textScale() const;

  double secondsPerRefresh() const;
  bool isMinimized() const;

  void setTitle(const std::string& title);
  void present(const Image& picture, ThreadPool& threads);

 private:
  struct Video {
    Video();
    ~Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
  };
  template <class T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  Video video_;
  Owned<SDL_Window> window_;
  Owned<SDL_Renderer> renderer_;
  Owned<SDL_Texture> texture_;
  glm::ivec2 textureSize_{0};
};

}  // namespace rastrum
