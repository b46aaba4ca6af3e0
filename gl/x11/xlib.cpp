#include "gl/x11/connection.h"
// Its macros must come after all else.
#include <X11/Xlib-xcb.h>

namespace rastrum::x11 {

std::shared_ptr<Connection> Connection::ofXlib(void* display, int screen) {
  auto* const xlib = static_cast<Display*>(display);
  return std::make_shared<Connection>(XGetXCBConnection(xlib), screen < 0 ? DefaultScreen(xlib) : screen);
}

}  // namespace rastrum::x11
