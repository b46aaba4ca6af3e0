#include "gl/capturing/capture_key.h"

#include "gl/core/debug_output.h"
#include "raster/error.h"

namespace rastrum::gl {
namespace {

xcb_keycode_t keycodeOfF12(const x11::Connection& connection) {
  constexpr xcb_keysym_t kF12 = 0xffc9;
  const xcb_setup_t& setup = *xcb_get_setup(connection.xcb());
  const auto mapping = connection.await(xcb_get_keyboard_mapping_reply,
                                        xcb_get_keyboard_mapping(connection.xcb(), setup.min_keycode,
                                                                 setup.max_keycode - setup.min_keycode + 1));
  for (int index = 0; mapping && index < xcb_get_keyboard_mapping_keysyms_length(mapping.get()); ++index)
    if (xcb_get_keyboard_mapping_keysyms(mapping.get())[index] == kF12)
      return xcb_keycode_t(setup.min_keycode + index / mapping->keysyms_per_keycode);
  throw Error("the keyboard has no such key");
}

}  // namespace

CaptureKey::CaptureKey(xcb_window_t window) {
  try {
    connection_ = x11::Connection::open(-1);
    xcb_connection_t* const xcb = connection_->xcb();
    xcb_generic_error_t* const error = xcb_request_check(
        xcb, xcb_grab_key_checked(xcb, 0, window, XCB_MOD_MASK_ANY, keycodeOfF12(*connection_),
                                  XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC));
    const bool isRefused = error != nullptr;
    std::free(error);
    if (isRefused) throw Error("the X server refuses it");
  } catch (const Error& fault) {
    printMessage(fmt::format("F12 cannot capture, so give --frame: {}", fault.what()));
  }
}

bool CaptureKey::wasPressed() {
  bool isPressed = false;
  while (xcb_generic_event_t* const event = connection_ ? xcb_poll_for_event(connection_->xcb()) : nullptr) {
    isPressed |= event->response_type == XCB_KEY_PRESS;
    std::free(event);
  }
  return isPressed;
}

}  // namespace rastrum::gl
