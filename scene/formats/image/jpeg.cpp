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

[[noreturn]] void refuseJpeg(std::string_view fault) {
  if (fault.starts_with("Insufficient memory")) throw std::bad_alloc();
  throw Error("the JPEG image is damaged or cut short: {}", fault);
}

// Gives the first warning, which is harmless, or nothing. It hides all later ones.
std::string decodeScans(ByteView bytes, glm::ivec2 size, TJPF format, Rgba8* pixels) {
  // Gives the first warning, or the error, or nothing.
  const auto attempt = [&](int flags) -> std::string {
    const Jpeg fresh(bytes);
    const int failed = tjDecompress2(fresh.decoder.get(), bytes.data(), bytes.size(), &pixels->r, size.x, 0,
                                     size.y, format, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS | flags);
    return failed ? tjGetErrorStr2(fresh.decoder.get()) : "";
  };
  std::string fault = attempt(TJFLAG_STOPONWARNING);
  if (isHarmless(fault)) fault = attempt(0);
  if (!fault.empty() && !isHarmless(fault)) refuseJpeg(fault);
  return fault;
}

// Adds the end marker that some programs leave out. If more is missing, the library warns that it came early.
void decodeUnendedScans(std::string_view file, glm::ivec2 size, TJPF format, Rgba8* pixels) {
  if (file.ends_with('\xFF')) file.remove_suffix(1);
  const auto decodeWith = [&](const std::string& filler, Rgba8* into) {
    return decodeScans(asBytes(std::string(file) + filler + "\xFF\xD9"), size, format, into);
  };
  const std::string warning = decodeWith("", pixels);
  if (warning.empty()) return;
  // Bytes are left over, as when zeros stand for the rest of a download.
  if (warning.ends_with("marker 0xd9")) refuseJpeg("it has no end marker");
  // That warning may hide the one that matters. Only the pixels of a whole file ignore what follows it.
  Image again(size);
  decodeWith(std::string(64, '\xA5'), again.pixels().data());
  if (!std::ranges::equal(again.pixels(), std::span(pixels, again.pixels().size())))
    refuseJpeg("its last scan ends early");
}

void decodeJpeg(ByteView bytes, glm::ivec2 size, Rgba8* pixels) {
  const Jpeg jpeg(bytes);
  const bool isInk = jpeg.colors == TJCS_CMYK || jpeg.colors == TJCS_YCCK;
  const TJPF format = isInk ? TJPF_CMYK : TJPF_RGBA;
  if (endsAfterLastScan(asText(bytes)))
    decodeScans(bytes, size, format, pixels);
  else
    decodeUnendedScans(asText(bytes), size, format, pixels);

  // JPEG stores the share of light that each ink leaves.
  if (isInk)
    for (Rgba8& pixel : std::span(pixels, size_t(size.x) * size.y))
      pixel = Rgba8((glm::ivec3(pixel) * int(pixel.a) + 127) / 255, 255);
}

}  // namespace

// A block of 8x8 takes at least a bit, and may stand for four where it is subsampled.
const ImageDecoder kJpegDecoder{jpegSize, decodeJpeg, 8 * 8 * 8 * 4};

}  // namespace rastrum
