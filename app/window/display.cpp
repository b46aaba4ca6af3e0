#include "app/window/display.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>

#include "app/rows.h"
#include "app/window/sdl.h"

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
    uint32_t pixel = 0;
    std::memcpy(&pixel, from + x, sizeof pixel);  // GCC 12 does not vectorize a bit_cast of a GLM vector.
    to[x] = (pixel & 0xff) << 16 | (pixel & 0xff00) | (pixel >> 16 & 0xff);
  }
}

bool driverIsOneOf(std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, SDL_GetCurrentVideoDriver()) != names.end();
}

// With any other driver, such as Wayland's or macOS's, SDL's only way to the screen is through a 3D API.
bool showsPlainMemory() { return driverIsOneOf({"x11", "windows", "offscreen", "dummy"}); }

}  // namespace

// Screens and projectors may report any size, so the density counts only as far as the panel would still fit.
int textScaleFor(float dotsPerInch, int screenHeight) {
  constexpr float kUsualDotsPerInch = 96;
  constexpr int kPanelHeight = 540;
  return std::clamp(std::min(int(dotsPerInch / kUsualDotsPerInch + 0.35F), screenHeight / kPanelHeight), 1,
                    4);
}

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
  const char* asked = SDL_getenv("SDL_VIDEODRIVER");
  if (driverIsOneOf({"offscreen", "dummy"}) && !(asked && *asked)) {
    SDL_Quit();
    throw NoDisplay("there is no display");
  }
  if (!showsPlainMemory()) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "1");
}

Display::Video::~Video() { SDL_Quit(); }

Display::Display(glm::ivec2 size)
    : window_(require(SDL_CreateWindow("rastrum", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                       size.y, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
                      "a window"),
              SDL_DestroyWindow),
      renderer_(require(SDL_CreateRenderer(window_.get(), -1, showsPlainMemory() ? SDL_RENDERER_SOFTWARE : 0),
                        "SDL's renderer"),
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
  if (!driverIsOneOf({"x11"})) return std::clamp(int(std::lround(pixelsPerUnit())), 1, 4);
  // X11 counts in pixels on any screen, so there only the density tells.
  const int screen = SDL_GetWindowDisplayIndex(window_.get());
  float dotsPerInch = 0;
  SDL_Rect bounds{};
  SDL_GetDisplayDPI(screen, nullptr, &dotsPerInch, nullptr);
  SDL_GetDisplayBounds(screen, &bounds);
  return textScaleFor(dotsPerInch, bounds.h);
}

double Display::secondsPerRefresh() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

bool Display::isMinimized() const { return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MINIMIZED) != 0; }

void Display::setTitle(const std::string& title) {
  // SDL would pass even an unchanged title on to the window system.
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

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
  if (SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr) != 0)
    throw Error("cannot show the picture: {}", SDL_GetError());
  SDL_RenderPresent(renderer_.get());
}

}  // namespace rastrum
