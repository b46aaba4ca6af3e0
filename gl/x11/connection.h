// One screen of an X server. We speak XCB, even on a program's Xlib display: it is safe on any thread, and
// keeps our errors from the program's handler.
#pragma once

#include <xcb/xcb.h>

#include <cstdlib>
#include <memory>

namespace rastrum::x11 {

// All of these throw an Error if there is no such screen. A `screen` of -1 is the default one.
class Connection {
 public:
  // On the program's own connection, which must outlast this.
  Connection(xcb_connection_t* xcb, int screen);
  static std::shared_ptr<Connection> ofXlib(void* display, int screen);
  // A connection of our own, to the server that DISPLAY names.
  static std::shared_ptr<Connection> open(int screen);

  xcb_connection_t* xcb() const { return xcb_; }
  xcb_visualid_t visual() const { return screen_->root_visual; }
  // Null if the screen has no such visual.
  const xcb_visualtype_t* findVisual(xcb_visualid_t id) const;
  // Whether the server is on this machine, and can map a file that we send it.
  bool sharesMemory() const;

  // Waits for the reply to a request. Null if it failed.
  template <class Reply, class Cookie>
  auto await(Reply* (*receive)(xcb_connection_t*, Cookie, xcb_generic_error_t**), Cookie cookie) const {
    xcb_generic_error_t* error = nullptr;
    std::unique_ptr<Reply, void (*)(void*)> reply(receive(xcb_, cookie, &error), std::free);
    std::free(error);
    return reply;
  }

  // For a `_checked` request whose error is of no interest.
  void forget(xcb_void_cookie_t cookie) const { xcb_discard_reply(xcb_, cookie.sequence); }

 private:
  xcb_connection_t* xcb_;
  const xcb_screen_t* screen_;
  std::shared_ptr<xcb_connection_t> owned_;
};

}  // namespace rastrum::x11
