// Shows pictures in a program's window: through shared memory, or over the wire if the server is remote.
#pragma once

#include <optional>

#include "gl/x11/connection.h"
#include "raster/image_view.h"
#include "raster/thread_pool.h"

namespace rastrum::x11 {

class Window {
 public:
  // Throws an Error if there is no such window, or its visual is not one of true colour.
  Window(std::shared_ptr<Connection> connection, xcb_window_t id);
  Window(const Window&) = delete;
  ~Window();

  xcb_window_t id() const { return id_; }

  // None if the window is gone. The answer also means that the server has read the last picture.
  std::optional<glm::ivec2> askSize() const;

  // Row 0 is the bottom one. Call askSize() between two of these.
  void show(const ConstImageView& picture, ThreadPool& threads);

 private:
  void allocate(glm::ivec2 size);
  void release();
  void sendPixels() const;

  std::shared_ptr<Connection> connection_;
  xcb_window_t id_;
  xcb_gcontext_t graphicsContext_;
  uint8_t depth_;
  bool sharesMemory_;
  ImageView pixels_;      // In the server's format, with the top row first.
  uint32_t segment_ = 0;  // The server's name for them, if it has them mapped.
};

}  // namespace rastrum::x11
