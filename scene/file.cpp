#include "scene/file.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "raster/error.h"
#include "scene/formats/large_vector.h"

namespace rastrum {

Bytes readFile(const std::filesystem::path& path, size_t most) try {
  // Asking for the size also refuses folders, and pipes and devices, which might never end.
  std::error_code failure;
  const uintmax_t size = std::min<uintmax_t>(std::filesystem::file_size(path, failure), most);
  if (failure == std::errc::not_supported) throw Error("cannot read {}: not a regular file", path.string());
  if (failure) throw Error("cannot read {}: {}", path.string(), failure.message());

  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("cannot read {}: {}", path.string(), std::generic_category().message(errno));
  Bytes bytes = largeVector<uint8_t>(size);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), std::streamsize(size)))
    throw Error("cannot read {}: it ended after {} of {} bytes", path.string(), file.gcount(), size);
  return bytes;
} catch (const std::bad_alloc&) {
  throw Error("cannot read {}: there is not enough memory to hold it", path.string());
}

}  // namespace rastrum
