// libjpeg-turbo's accurate transform gives the same bytes with any SIMD instructions or none.
#include <turbojpeg.h>

#include <algorithm>
#include <memory>

#include "scene/formats/image/decoders.h"

namespace rastrum {
namespace {

// A decoder that has read the header. The size stays zero if it cannot.
struct Jpeg {
  explicit Jpeg(ByteView bytes) {
    if (!decoder) throw std::bad_alloc();
    // This also fails for a mere warning or an unusual subsampling, but only after it has set the size.
    int subsampling = 0;
    tjDecompressHeader3(decoder.get(), bytes.data(), bytes.size(), &size.x, &size.y, &subsampling, &colors);
  }

  std::unique_ptr<void, int (*)(tjhandle)> decoder{tjInitDecompress(), tjDestroy};
  glm::ivec2 size{0};
  int colors = TJCS_RGB;
};

glm::ivec2 jpegSize(ByteView bytes) {
  return asText(bytes).starts_with("\xFF\xD8") ? Jpeg(bytes).size : glm::ivec2(0);
}

// Cameras' files draw these. After any other warning the library makes pixels up.
bool isHarmless(std::string_view warning) {
  constexpr std::string_view kHarmless[] = {"extraneous bytes", "unknown JFIF revision",
                                            "Unknown Adobe color transform", "Invalid SOS parameters"};
  return std::ranges::any_of(kHarmless, [&](auto words) { return warning.find(words) != warning.npos; });
}

bool endsAfterLastScan(std::string_view file) {
  return file.find("\xFF\xD9", file.rfind("\xFF\xDA")) != file.npos;
}

void decodeJpeg(ByteView bytes, glm::ivec2 size, Rgba8* pixels) {
  const Jpeg jpeg(bytes);
  const bool isInk = jpeg.colors == TJCS_CMYK || jpeg.colors == TJCS_YCCK;
  // Gives the first warning, or the error, or nothing.
  const auto attempt = [&](int flags) -> std::string {
    const Jpeg fresh(bytes);
    const int failed =
        tjDecompress2(fresh.decoder.get(), bytes.data(), bytes.size(), &pixels->r, size.x, 0, size.y,
                      isInk ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS | flags);
    return failed ? tjGetErrorStr2(fresh.decoder.get()) : "";
  };
  std::string fault = attempt(TJFLAG_STOPONWARNING);
  // A first warning hides all later ones, so the library will not tell of an early end.
  if (isHarmless(fault)) fault = endsAfterLastScan(asText(bytes)) ? attempt(0) : "it has no end marker";
  if (!fault.empty() && !isHarmless(fault)) throw Error("the JPEG image is damaged or cut short: {}", fault);

  // JPEG stores the share of light that each ink leaves.
  if (isInk)
    for (Rgba8& pixel : std::span(pixels, size_t(size.x) * size.y))
      pixel = Rgba8((glm::ivec3(pixel) * int(pixel.a) + 127) / 255, 255);
}

}  // namespace

// A block of 8x8 takes at least a bit, and may stand for four where it is subsampled.
const ImageDecoder kJpegDecoder{jpegSize, decodeJpeg, 8 * 8 * 8 * 4};

}  // namespace rastrum
