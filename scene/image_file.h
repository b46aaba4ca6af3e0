// Image files to pixels. The content decides the format, not the name. Any thread may call these.
// An error names the file; a size above kMaxImageSide is refused before anything is decoded.
#pragma once

#include <filesystem>
#include <glm/vec3.hpp>
#include <string_view>

#include "raster/image.h"
#include "scene/file.h"

namespace rastrum {

constexpr std::string_view kImageFormats = "a PNG, JPEG, WebP, KTX2, AVIF, TGA, BMP, GIF or PNM image";

// What decodeImage throws when the fault is in the file, and not a shortage of memory.
class BadImage : public Error {
 public:
  using Error::Error;
};

// Any of those, with values as stored and straight alpha.
// A `spare` image of the same size gives its memory, which is quicker to write than new memory is.
Image decodeImage(ByteView bytes, std::string_view name, Image spare = {});
Image loadImage(const std::filesystem::path& path, Image spare = {});

// The size in the header of such an image, or zero if there is none.
glm::ivec2 claimedImageSize(ByteView bytes);
glm::ivec2 claimedImageSize(const std::filesystem::path& path);

// Radiance .hdr, as linear light.
Grid<glm::vec3> decodeHdrImage(ByteView bytes, std::string_view name);
Grid<glm::vec3> loadHdrImage(const std::filesystem::path& path);

}  // namespace rastrum
