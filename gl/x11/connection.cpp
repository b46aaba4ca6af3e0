#include "gl/x11/connection.h"

#include <sys/socket.h>
#include <xcb/shm.h>

#include "raster/error.h"

namespace rastrum::x11 {

Connection::Connection(xcb_connection_t* xcb, int screen) : xcb_(xcb) {
  if (xcb_connection_has_error(xcb) != 0) throw Error("the X server cannot be reached: see DISPLAY");
  xcb_screen_iterator_t screens = xcb_setup_roots_iterator(xcb_get_setup(xcb));
  if (screen < 0 || screen >= screens.rem) throw Error("the X server has no screen {}", screen);
  for (int i = 0; i < screen; ++i) xcb_screen_next(&screens);
  screen_ = screens.data;
}

std::shared_ptr<Connection> Connection::open(int screen) {
  int defaultScreen = 0;
  const std::shared_ptr<xcb_connection_t> xcb(xcb_connect(nullptr, &defaultScreen), xcb_disconnect);
  auto connection = std::make_shared<Connection>(xcb.get(), screen < 0 ? defaultScreen : screen);
  connection->owned_ = xcb;
  return connection;
}

const xcb_visualtype_t* Connection::findVisual(xcb_visualid_t id) const {
  for (auto depths = xcb_screen_allowed_depths_iterator(screen_); depths.rem > 0; xcb_depth_next(&depths))
    for (auto visuals = xcb_depth_visuals_iterator(depths.data); visuals.rem > 0;
         xcb_visualtype_next(&visuals))
      if (visuals.data->visual_id == id) return visuals.data;
  return nullptr;
}

bool Connection::sharesMemory() const {
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  getsockname(xcb_get_file_descriptor(xcb_), reinterpret_cast<sockaddr*>(&address), &size);
  const xcb_query_extension_reply_t* const extension = xcb_get_extension_data(xcb_, &xcb_shm_id);
  if (address.ss_family != AF_UNIX || extension == nullptr || extension->present == 0) return false;
  const auto version = await(xcb_shm_query_version_reply, xcb_shm_query_version(xcb_));
  return version && std::pair<int, int>(version->major_version, version->minor_version) >= std::pair(1, 2);
}

}  // namespace rastrum::x11
