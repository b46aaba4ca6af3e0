#include <cgif.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "app/formats/frame_pacer.h"
#include "app/formats/palette.h"
#include "app/formats/picture.h"

namespace rastrum {
namespace {

// An encoded frame is its own palette, then an index for each pixel.
class GifEncoder : public AnimationEncoder {
 public:
  explicit GifEncoder(glm::ivec2 size) : pixels_(size_t(size.x) * size.y) {
    CGIF_Config config{.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                       .width = uint16_t(size.x),
                       .height = uint16_t(size.y),
                       .numLoops = CGIF_INFINITE_LOOP,
                       .pWriteFn = collect,
                       .pContext = &file_};
    gif_ = cgif_newgif(&config);
    if (!gif_) throw std::bad_alloc();
  }

  // Closing compresses the frames that cgif still holds. Without room for that, they are left to leak.
  ~GifEncoder() override {
    if (gif_ != nullptr && hasRoom()) cgif_close(gif_);
  }
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;

  Bytes encodeFrame(const Image& image) const override {
    Bytes encoded(sizeof(Palette) + image.pixels().size());
    const Palette palette = reduceColors(image, std::span(encoded).subspan(sizeof(Palette)));
    std::memcpy(encoded.data(), palette.data(), sizeof(Palette));
    return encoded;
  }

  Bytes append(Bytes encoded, double endSeconds) override {
    const std::optional<long> delay = pacer_.nextDelay(endSeconds);
    if (!delay) return {};

    const std::span indices = std::span(encoded).subspan(sizeof(Palette));
    const bool hasHoles = std::ranges::find(indices, kTransparentIndex) != indices.end();
    CGIF_FrameConfig frame{
        .pLocalPalette = encoded.data(),
        .pImageData = indices.data(),
        .attrFlags = uint32_t(CGIF_FRAME_ATTR_USE_LOCAL_TABLE | (hasHoles ? CGIF_FRAME_ATTR_HAS_ALPHA : 0)),
        .delay = uint16_t(*delay),
        .numLocalPaletteEntries = std::tuple_size_v<Palette>,
        .transIndex = kTransparentIndex};
    if (!hasRoom()) throw std::bad_alloc();
    check(cgif_addframe(gif_, &frame));
    return std::exchange(file_, {});
  }

  Bytes finish() override {
    if (!hasRoom()) throw std::bad_alloc();
    check(cgif_close(std::exchange(gif_, nullptr)));
    return std::move(file_);
  }

 private:
  static int collect(void* file, const uint8_t* bytes, size_t count) {
    return tryToAppend(*static_cast<Bytes*>(file), {bytes, count}) ? 0 : -1;
  }

  // cgif 0.3 crashes if malloc fails. It copies a frame, and compresses it through three more buffers.
  bool hasRoom() const {
    constexpr size_t kBytesPerPixel = 7, kDictionaryBytes = size_t{4} << 20;
    void* const room = ::operator new(kBytesPerPixel * pixels_ + kDictionaryBytes, std::nothrow);
    const bool found = room != nullptr;
    ::operator delete(room);
    return found;
  }

  static void check(int result) {
    if (result == CGIF_EALLOC || result == CGIF_EWRITE) throw std::bad_alloc();
    if (result != CGIF_OK) throw Error("cannot make a GIF: cgif's error {}", result);
  }

  size_t pixels_;
  FramePacer pacer_{100, UINT16_MAX};  // Hundredths of a second, in two bytes.
  Bytes file_;                         // What cgif has written since it was last handed on.
  CGIF* gif_ = nullptr;
};

}  // namespace

Bytes encodeGif(const Image& image) {
  GifEncoder still(image.size());
  Bytes file = still.append(still.encodeFrame(image), 1);
  const Bytes rest = still.finish();
  file.insert(file.end(), rest.begin(), rest.end());
  return file;
}

std::unique_ptr<AnimationEncoder> makeGifEncoder(glm::ivec2 size) {
  return std::make_unique<GifEncoder>(size);
}

}  // namespace rastrum
