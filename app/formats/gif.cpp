#include <cgif.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "app/formats/palette.h"
#include "app/formats/picture.h"

namespace rastrum {
namespace {

// A packed frame is its own palette, then an index for each pixel.
class GifMovie : public Movie {
 public:
  explicit GifMovie(glm::ivec2 size) {
    CGIF_Config config{.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                       .width = uint16_t(size.x),
                       .height = uint16_t(size.y),
                       .numLoops = CGIF_INFINITE_LOOP,
                       .pWriteFn = collect,
                       .pContext = &file_};
    gif_.reset(cgif_newgif(&config));
    if (!gif_) throw std::bad_alloc();
  }

  Bytes pack(const Image& image) const override {
    Bytes packed(sizeof(Palette) + image.pixels().size());
    const Palette palette = reduceColors(image, std::span(packed).subspan(sizeof(Palette)));
    std::memcpy(packed.data(), palette.data(), sizeof(Palette));
    return packed;
  }

  void append(Bytes packed, double startSeconds, double endSeconds) override {
    constexpr long kShortestDelay = 2;  // Browsers take anything less for a tenth of a second.
    const long hundredths = std::lround(endSeconds * 100) - std::lround(startSeconds * 100);
    const std::span indices = std::span(packed).subspan(sizeof(Palette));
    const bool hasHoles = std::ranges::find(indices, kTransparentIndex) != indices.end();
    CGIF_FrameConfig frame{
        .pLocalPalette = packed.data(),
        .pImageData = indices.data(),
        .attrFlags = uint32_t(CGIF_FRAME_ATTR_USE_LOCAL_TABLE | (hasHoles ? CGIF_FRAME_ATTR_HAS_ALPHA : 0)),
        .delay = uint16_t(std::clamp<long>(hundredths, kShortestDelay, UINT16_MAX)),
        .numLocalPaletteEntries = std::tuple_size_v<Palette>,
        .transIndex = kTransparentIndex};
    check(cgif_addframe(gif_.get(), &frame));
  }

  Bytes finish() override {
    check(cgif_close(gif_.release()));
    return std::move(file_);
  }

 private:
  static int collect(void* context, const uint8_t* bytes, size_t count) try {
    Bytes& file = *static_cast<Bytes*>(context);
    file.insert(file.end(), bytes, bytes + count);
    return 0;
  } catch (const std::bad_alloc&) {
    return -1;
  }

  static void check(int result) {
    if (result != CGIF_OK) throw Error("cannot make a GIF: cgif's error {}", result);
  }

  Bytes file_;
  std::unique_ptr<CGIF, decltype(&cgif_close)> gif_{nullptr, cgif_close};
};

}  // namespace

std::unique_ptr<Movie> startGifMovie(glm::ivec2 size) { return std::make_unique<GifMovie>(size); }

}  // namespace rastrum
