#include "app/formats/exr.h"

#include <tinyexr.h>

#include <cstdlib>
#include <memory>

namespace rastrum {

Bytes encodeDepthExr(const Grid<float>& depth) {
  auto* plane = reinterpret_cast<unsigned char*>(const_cast<float*>(depth.pixels().data()));
  EXRImage image;
  InitEXRImage(&image);
  image.images = &plane;
  image.num_channels = 1;
  image.width = depth.width();
  image.height = depth.height();

  EXRChannelInfo channel{.name = "Z"};
  int type = TINYEXR_PIXELTYPE_FLOAT;
  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = 1;
  header.channels = &channel;
  header.pixel_types = header.requested_pixel_types = &type;
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;

  unsigned char* bytes = nullptr;
  const size_t size = SaveEXRImageToMemory(&image, &header, &bytes, nullptr);
  const std::unique_ptr<unsigned char, decltype(&std::free)> owner(bytes, std::free);
  if (size == 0) throw Error("the depths cannot be encoded as EXR");
  return {bytes, bytes + size};
}

}  // namespace rastrum
