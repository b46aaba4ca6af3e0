// A model's images stay encoded until they are drawn, so that only those in use cost time and memory.
#pragma once

#include <filesystem>
#include <string>

#include "raster/image.h"
#include "scene/file.h"

namespace rastrum {

// An image file: either its bytes, or a path which the model was allowed to reach.
struct EncodedImage {
  std::string name;  // For messages.
  Bytes bytes;
  std::filesystem::path path;
};

// A grey picture that fills one channel. MTL keeps opacity, roughness and metalness in files of their own.
struct ChannelMap {
  int channel = 0;
  EncodedImage image;
};

struct ModelImage {
  EncodedImage source;  // With neither bytes nor a path, white.
  std::vector<ChannelMap> channelMaps;
  bool mayBeHeightMap = false;  // MTL's bump map holds normals or, when it is grey, heights.
};

// How many pixels the headers of its files promise. A file that cannot be read counts as none.
uint64_t claimedPixels(const ModelImage& image);

// The pixels, as a glTF material would hold them. Any thread may call this. Throws if a file is damaged.
// See scene/image_file.h for `spare`.
Image decodeImage(const ModelImage& image, Image spare = {});

}  // namespace rastrum
