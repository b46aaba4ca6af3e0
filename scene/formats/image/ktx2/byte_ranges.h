// A KTX2 file is a tree of offsets and lengths, none of which can be trusted.
#pragma once

#include "raster/error.h"
#include "scene/file.h"
#include "scene/formats/binary.h"

namespace rastrum::ktx2 {

[[noreturn]] inline void refuseAsDamaged(std::string_view fault) {
  throw Error("the KTX2 image is damaged or cut short: {}", fault);
}

inline ByteView rangeOf(ByteView bytes, uint64_t offset, uint64_t length, std::string_view name) {
  if (offset > bytes.size() || length > bytes.size() - offset)
    refuseAsDamaged(
        fmt::format("its {} needs {} bytes at byte {} of {}", name, length, offset, bytes.size()));
  return bytes.subspan(offset, length);
}

template <class Record>
Record recordAt(ByteView bytes, uint64_t offset, std::string_view name) {
  return loadUnaligned<Record>(rangeOf(bytes, offset, sizeof(Record), name).data());
}

}  // namespace rastrum::ktx2
