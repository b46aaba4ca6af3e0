// libavif decodes the planes. Its conversion of them to RGB gives other bytes on other CPUs, through libyuv
// or through fused multiplies and adds, so that step is in yuv.cpp.
#include <avif/avif.h>
#include <dlfcn.h>

#include <climits>
#include <memory>

#include "scene/formats/image/decoders.h"
#include "scene/formats/image/yuv.h"

namespace rastrum {
namespace {

// With its codecs, libavif would add 6 ms to each start of a program. So it is loaded for the first AVIF
// image.
struct AvifLibrary {
  template <class Function>
  Function* find(const char* name) const {
    void* address = handle ? dlsym(handle, name) : nullptr;
    if (!address) throw Error("AVIF images need {}, which cannot be loaded", RASTRUM_AVIF_SONAME);
    return reinterpret_cast<Function*>(address);
  }

  void* handle = dlopen(RASTRUM_AVIF_SONAME, RTLD_LAZY);
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration.
#define RASTRUM_AVIF_FUNCTION(name) decltype(::name)* name = find<decltype(::name)>(#name)
  RASTRUM_AVIF_FUNCTION(avifDecoderCreate);
  RASTRUM_AVIF_FUNCTION(avifDecoderDestroy);
  RASTRUM_AVIF_FUNCTION(avifDecoderSetIOMemory);
  RASTRUM_AVIF_FUNCTION(avifDecoderParse);
  RASTRUM_AVIF_FUNCTION(avifDecoderNextImage);
  RASTRUM_AVIF_FUNCTION(avifResultToString);
#undef RASTRUM_AVIF_FUNCTION
};

const AvifLibrary& libavif() {
  static const AvifLibrary library;
  return library;
}

// A decoder that has read the header, if `result` is good.
struct Avif {
  explicit Avif(ByteView bytes) {
    if (!decoder) throw std::bad_alloc();
    decoder->strictFlags = AVIF_STRICT_DISABLED;  // Early encoders left out boxes that say nothing new.
    decoder->ignoreExif = decoder->ignoreXMP = AVIF_TRUE;
    result = libavif().avifDecoderSetIOMemory(decoder.get(), bytes.data(), bytes.size());
    if (result == AVIF_RESULT_OK) result = libavif().avifDecoderParse(decoder.get());
  }

  glm::ivec2 size() const {
    return {std::min<uint32_t>(decoder->image->width, INT_MAX),
            std::min<uint32_t>(decoder->image->height, INT_MAX)};
  }

  std::unique_ptr<avifDecoder, void (*)(avifDecoder*)> decoder{libavif().avifDecoderCreate(),
                                                               libavif().avifDecoderDestroy};
  avifResult result;
};

// The file's first box lists its brands: "avif" for a still image, and "avis" for a sequence.
bool hasAvifBrand(ByteView bytes) {
  if (bytes.size() < 8 || asText(bytes).substr(4, 4) != "ftyp") return false;
  const std::string_view box = asText(bytes).substr(0, bytes[2] << 8 | bytes[3]);
  return box.find("avif") != box.npos || box.find("avis") != box.npos;
}

glm::ivec2 avifSize(ByteView bytes) {
  if (!hasAvifBrand(bytes)) return glm::ivec2(0);
  const Avif avif(bytes);
  return avif.result == AVIF_RESULT_OK ? avif.size() : glm::ivec2(0);
}

YuvImage planesOf(const avifImage& image) {
  const auto plane = [&](int index) { return YuvPlane{image.yuvPlanes[index], image.yuvRowBytes[index]}; };
  const bool hasChroma = image.yuvFormat != AVIF_PIXEL_FORMAT_YUV400;
  const bool halvesRows = image.yuvFormat == AVIF_PIXEL_FORMAT_YUV420;
  return {.luma = plane(AVIF_CHAN_Y),
          .blue = hasChroma ? plane(AVIF_CHAN_U) : YuvPlane(),
          .red = hasChroma ? plane(AVIF_CHAN_V) : YuvPlane(),
          .alpha = {image.alphaPlane, image.alphaRowBytes},
          .isSubsampled = {halvesRows || image.yuvFormat == AVIF_PIXEL_FORMAT_YUV422, halvesRows},
          .depth = int(image.depth),
          .matrix = image.matrixCoefficients,
          .isFullRange = image.yuvRange == AVIF_RANGE_FULL,
          .isPremultiplied = image.alphaPremultiplied != 0};
}

void decodeAvif(ByteView bytes, glm::ivec2 size, Rgba8* pixels) {
  const Avif avif(bytes);
  const avifResult result =
      avif.result == AVIF_RESULT_OK ? libavif().avifDecoderNextImage(avif.decoder.get()) : avif.result;
  if (result == AVIF_RESULT_OUT_OF_MEMORY) throw std::bad_alloc();
  if (result != AVIF_RESULT_OK)
    throw Error("the AVIF image is damaged or cut short: {}", libavif().avifResultToString(result));
  if (avif.size() != size)
    throw Error("the AVIF image is damaged: its header gives another size than its data");
  convertToRgba(planesOf(*avif.decoder->image), size, pixels);
}

}  // namespace

const ImageDecoder kAvifDecoder{avifSize, decodeAvif, kAnyPixelsPerByte};

}  // namespace rastrum
