#include <turbojpeg.h>

#include "app/formats/picture.h"

namespace rastrum {

Bytes encodeJpeg(const Image& image, int quality) {
  const std::unique_ptr<void, decltype(&tjDestroy)> encoder(tjInitCompress(), tjDestroy);
  if (!encoder) throw std::bad_alloc();
  // Rendered edges are sharp, so colour keeps its full resolution.
  unsigned long size = tjBufSize(image.width(), image.height(), TJSAMP_444);
  const auto room = std::make_unique_for_overwrite<uint8_t[]>(size);
  uint8_t* file = room.get();
  if (tjCompress2(encoder.get(), &image(0, 0).r, image.width(), 0, image.height(), TJPF_RGBX, &file, &size,
                  TJSAMP_444, quality, TJFLAG_ACCURATEDCT | TJFLAG_NOREALLOC) != 0)
    throw Error("cannot encode a JPEG: {}", tjGetErrorStr2(encoder.get()));
  return {file, file + size};
}

}  // namespace rastrum
