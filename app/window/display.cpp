#include "app/window/display.h"

#include <SDL.h>

#include <algorithm>
#include <bit>
#include <glm/common.hpp>

#include "app/rows.h"

namespace rastrum {
namespace {

template <class T>
T* require(T* made, const char* what) {
  if (!made) throw Error("cannot make {}: {}", what, SDL_GetError());
  return made;
}

// Screens hold blue in the lowest byte. SDL would convert too, but on one thread.
void copyAsXrgb(const Rgba8* from, uint32_t* to, int count) {
  for (int x = 0; x < count; ++x) {
    const auto pixel = std::bit_cast<uint32_t>(from[x]);
    to[x] = (pixel & 0xff) << 16 | (pixel & 0xff00) | (pixel >> 16 & 0xff);
  }
}

}  // namespace

Display::Video::Video() {
  // Otherwise SDL may load a whole OpenGL driver only to copy our picture.
  SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
#if defined(__linux__)
  // Without this folder there is no Wayland, and trying it only prints a puzzling error.
  if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr) SDL_SetHint("SDL_VIDEODRIVER", "x11,KMSDRM,offscreen");
#endif
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) throw NoDisplay("there is no display ({})", SDL_GetError());

  // With nothing else to be had, SDL picks a driver that shows nothing.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  const char* asked = SDL_getenv("SDL_VIDEODRIVER");
  if ((driver == "offscreen" || driver == "dummy") && !(asked && *asked)) {
    SDL_Quit();
    throw NoDisplay("there is no display");
  }
}

Display::Video::~Video() { SDL_Quit(); }

Display::Display(glm::ivec2 size)
    : window_(require(SDL_CreateWindow("rastrum", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                       size.y, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
                      "a window"),
              SDL_DestroyWindow),
      renderer_(require(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_SOFTWARE), "SDL's renderer"),
                SDL_DestroyRenderer),
      texture_(nullptr, SDL_DestroyTexture) {
  SDL_StopTextInput();
}

glm::ivec2 Display::pixelSize() const {
  glm::ivec2 size(1);
  SDL_GetRendererOutputSize(renderer_.get(), &size.x, &size.y);
  return glm::clamp(size, 1, kMaxImageSide);
}

float Display::pixelsPerUnit() const {
  int width = 1;
  SDL_GetWindowSize(window_.get(), &width, nullptr);
  return float(pixelSize().x) / float(std::max(width, 1));
}

int Display::textScale() const {
  // X11 counts in pixels on any screen, so there only the density tells.
  constexpr float kUsualDotsPerInch = 96;
  float dotsPerInch = kUsualDotsPerInch;
  SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window_.get()), nullptr, &dotsPerInch, nullptr);
  return std::clamp(int(std::max(pixelsPerUnit(), dotsPerInch / kUsualDotsPerInch) + 0.35F), 1, 4);
}

double Display::secondsPerRefresh() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

bool Display::isMinimized() const { return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MINIMIZED) != 0; }

void Display::setTitle(const std::string& title) { SDL_SetWindowTitle(window_.get(), title.c_str()); }

void Display::present(const Image& picture, ThreadPool& threads) {
  if (picture.size() != textureSize_) {
    texture_.reset(require(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_XRGB8888,
                                             SDL_TEXTUREACCESS_STREAMING, picture.width(), picture.height()),
                           "the window's texture"));
    textureSize_ = picture.size();
  }
  void* pixels = nullptr;
  int pitch = 0;
  if (SDL_LockTexture(texture_.get(), nullptr, &pixels, &pitch) != 0)
    throw Error("cannot write to the window's texture: {}", SDL_GetError());
  forEachRow(threads, picture.height(), [&](int y) {
    copyAsXrgb(&picture(0, y), static_cast<uint32_t*>(pixels) + y * (pitch / 4), picture.width());
  });
  SDL_UnlockTexture(texture_.get());
  SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
  SDL_RenderPresent(renderer_.get());
}

}  // namespace rastrum
