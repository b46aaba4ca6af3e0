#include "gl/capture/file.h"

#include <zstd.h>

#include <bit>
#include <cstring>
#include <memory>

namespace rastrum::capture {
namespace {

static_assert(std::endian::native == std::endian::little, "the version and the data are stored as they are");

constexpr std::string_view kSignature = "rastrum capture\n";

size_t checked(size_t result) {
  if (ZSTD_isError(result) != 0) throw Error("Zstandard says: {}", ZSTD_getErrorName(result));
  return result;
}

void appendCompressed(std::string& file, std::span<const std::byte> bytes) {
  const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  checked(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1));
  const size_t start = file.size(), room = ZSTD_compressBound(bytes.size());
  file.resize(start + room);
  file.resize(start + checked(ZSTD_compress2(context.get(), &file[start], room, bytes.data(), bytes.size())));
}

// The next frame of a file.
class CompressedPart {
 public:
  CompressedPart(std::string_view& rest, std::string_view what, uint64_t limit) {
    const size_t length = ZSTD_findFrameCompressedSize(rest.data(), rest.size());
    if (ZSTD_isError(length) != 0) throw Error("its {} is cut short or garbled", what);
    frame_ = rest.substr(0, length);
    rest.remove_prefix(length);
    size = ZSTD_getFrameContentSize(frame_.data(), frame_.size());
    if (size > limit) throw Error("its {} claims {} bytes, and the limit is {}", what, size, limit);
  }

  void decompress(void* out) const {
    if (checked(ZSTD_decompress(out, size, frame_.data(), frame_.size())) != size)
      throw Error("a part is too short");
  }

  uint64_t size;

 private:
  std::string_view frame_;
};

Capture decodeParts(std::string_view rest, const Limits& limits) {
  const CompressedPart json(rest, "description", limits.jsonBytes), data(rest, "data", limits.dataBytes);
  if (!rest.empty()) throw Error("{} bytes follow its end", rest.size());
  std::string text(json.size, '\0');
  json.decompress(text.data());
  Capture capture = fromJson(text);
  capture.data = Data(data.size);
  data.decompress(capture.data.all().data());
  check(capture, limits);
  return capture;
}

}  // namespace

std::string encode(const Capture& capture) {
  const std::string json = toJson(capture);
  if (const uint64_t limit = Limits().jsonBytes; json.size() > limit)
    throw Error("the description of its draws is past the limit of {} MiB", limit >> 20);
  std::string file(kSignature);
  file.append(reinterpret_cast<const char*>(&kVersion), sizeof kVersion);
  appendCompressed(file, std::as_bytes(std::span(json)));
  appendCompressed(file, capture.data.all());
  return file;
}

Capture decode(std::string_view file, const Limits& limits) {
  uint32_t version = 0;
  if (!file.starts_with(kSignature) || file.size() < kSignature.size() + sizeof version)
    throw Error("this is no capture: 'rastrum run --capture' makes those");
  std::memcpy(&version, &file[kSignature.size()], sizeof version);
  if (version != kVersion)
    throw Error("this capture has version {}, and this rastrum reads version {}", version, kVersion);
  try {
    return decodeParts(file.substr(kSignature.size() + sizeof version), limits);
  } catch (const Error& fault) {
    throw Error("this capture is damaged: {}", fault.what());
  }
}

}  // namespace rastrum::capture
