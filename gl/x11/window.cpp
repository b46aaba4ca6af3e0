#include "gl/x11/window.h"

#include <sys/mman.h>
#include <unistd.h>
#include <xcb/shm.h>

#include <algorithm>

#include "raster/blit.h"

namespace rastrum::x11 {
namespace {

Format formatOfVisual(const Connection& connection, xcb_visualid_t id) {
  const xcb_visualtype_t* const visual = connection.findVisual(id);
  if (visual != nullptr && xcb_get_setup(connection.xcb())->image_byte_order == XCB_IMAGE_ORDER_LSB_FIRST) {
    if (visual->red_mask == 0xff0000) return Format::Bgra8;
    if (visual->red_mask == 0xff) return Format::Rgba8;
    if (visual->red_mask == 0xf800) return Format::Rgb565;
  }
  throw Error("visual {:#x} is not one of 16, 24 or 32 bits of true colour", id);
}

// A window shows stored values, so sRGB is not decoded.
PixelLayout asStored(Format format) {
  PixelLayout layout = layoutOf(format);
  if (layout.encoding == Encoding::Srgb) layout.encoding = Encoding::Unorm;
  return layout;
}

}  // namespace

Window::Window(std::shared_ptr<Connection> connection, xcb_window_t id)
    : connection_(std::move(connection)), id_(id), sharesMemory_(connection_->sharesMemory()) {
  xcb_connection_t* const xcb = connection_->xcb();
  const auto attributes =
      connection_->await(xcb_get_window_attributes_reply, xcb_get_window_attributes(xcb, id));
  const auto geometry = connection_->await(xcb_get_geometry_reply, xcb_get_geometry(xcb, id));
  if (!attributes || !geometry) throw Error("there is no window {:#x}", id);
  depth_ = geometry->depth;
  pixels_.format = formatOfVisual(*connection_, attributes->visual);
  graphicsContext_ = xcb_generate_id(xcb);
  connection_->forget(xcb_create_gc_checked(xcb, graphicsContext_, id, 0, nullptr));
}

Window::~Window() {
  release();
  connection_->forget(xcb_free_gc_checked(connection_->xcb(), graphicsContext_));
  xcb_flush(connection_->xcb());
}

std::optional<glm::ivec2> Window::askSize() const {
  const auto geometry = connection_->await(xcb_get_geometry_reply, xcb_get_geometry(connection_->xcb(), id_));
  if (!geometry) return std::nullopt;
  return glm::ivec2(geometry->width, geometry->height);
}

void Window::allocate(glm::ivec2 size) {
  release();
  const ptrdiff_t rowPitch = (size.x * layoutOf(pixels_.format).bytes + 3) / 4 * 4;
  const ptrdiff_t bytes = rowPitch * size.y;
  const int file = memfd_create("rastrum window", MFD_CLOEXEC);
  void* const memory = ftruncate(file, bytes) == 0
                           ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                           : MAP_FAILED;
  if (memory == MAP_FAILED || !sharesMemory_) close(file);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  pixels_ = {static_cast<std::byte*>(memory), rowPitch, size, pixels_.format};
  if (!sharesMemory_) return;

  // XCB closes the file.
  xcb_connection_t* const xcb = connection_->xcb();
  const uint32_t segment = xcb_generate_id(xcb);
  xcb_generic_error_t* const error = xcb_request_check(xcb, xcb_shm_attach_fd_checked(xcb, segment, file, 1));
  if (error == nullptr) segment_ = segment;
  std::free(error);
}

void Window::release() {
  if (segment_ != 0) connection_->forget(xcb_shm_detach_checked(connection_->xcb(), segment_));
  if (pixels_) munmap(pixels_.first, pixels_.rowPitch * pixels_.size.y);
  segment_ = 0;
  pixels_ = {.format = pixels_.format};
}

void Window::sendPixels() const {
  xcb_connection_t* const xcb = connection_->xcb();
  const glm::ivec2 size = pixels_.size;
  if (segment_ != 0) {
    connection_->forget(xcb_shm_put_image_checked(xcb, id_, graphicsContext_, size.x, size.y, 0, 0, size.x,
                                                  size.y, 0, 0, depth_, XCB_IMAGE_FORMAT_Z_PIXMAP, 0,
                                                  segment_, 0));
    return;
  }
  constexpr int kBytesInRequest = 1 << 17;  // Half of what every server takes, and more than a row.
  const int rowsInRequest = int(kBytesInRequest / pixels_.rowPitch);
  for (int y = 0; y < size.y; y += rowsInRequest) {
    const int rows = std::min(rowsInRequest, size.y - y);
    connection_->forget(xcb_put_image_checked(xcb, XCB_IMAGE_FORMAT_Z_PIXMAP, id_, graphicsContext_, size.x,
                                              rows, 0, int16_t(y), 0, depth_, rows * pixels_.rowPitch,
                                              reinterpret_cast<const uint8_t*>(pixels_.at(0, y))));
  }
}

void Window::show(const ConstImageView& picture, ThreadPool& threads) {
  if (picture.size != pixels_.size) allocate(picture.size);
  const ConstImageView upright = picture.flipped();
  convertRows({upright.first, upright.rowPitch, asStored(picture.format)},
              {pixels_.first, pixels_.rowPitch, layoutOf(pixels_.format)}, picture.size, &threads);
  sendPixels();
  xcb_flush(connection_->xcb());
}

}  // namespace rastrum::x11
