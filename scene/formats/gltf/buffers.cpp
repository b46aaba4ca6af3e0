#include "scene/formats/gltf/buffers.h"

#include <meshoptimizer.h>

#include "scene/formats/gltf/uri.h"
#include "scene/formats/text.h"

namespace rastrum::gltf {
namespace {

enum MeshoptMode { kAttributes, kTriangles, kIndices };
enum MeshoptFilter { kNoFilter, kOctahedral, kQuaternion, kExponential };

// The extension's own rules. The library asserts them.
bool fitsMeshopt(int mode, int filter, size_t count, size_t stride) {
  if (mode != kAttributes)
    return (stride == 2 || stride == 4) && filter == kNoFilter && (mode == kIndices || count % 3 == 0);
  if (filter == kOctahedral) return stride == 4 || stride == 8;
  if (filter == kQuaternion) return stride == 8;
  return stride > 0 && stride <= 256 && stride % 4 == 0;
}

}  // namespace

Buffers::Buffers(JsonPart root, std::optional<ByteView> binaryChunk, LoadContext& context)
    : context_(context),
      binaryChunk_(binaryChunk),
      bufferParts_(root["buffers"].items()),
      viewParts_(root["bufferViews"].items()),
      buffers_(bufferParts_.size()),
      views_(viewParts_.size()) {}

const BufferView& Buffers::view(JsonPart link) {
  const int index = link.link(views_.size(), "buffer views");
  if (!views_[index]) {
    const JsonPart part = viewParts_[index];
    const JsonPart compression = part.extension("EXT_meshopt_compression");
    const size_t stride = part["byteStride"].wholeNumber();
    if (stride > 252) throw part["byteStride"].error("is {}, but may be at most 252", stride);
    views_[index] = {compression ? decompress(compression) : slice(part), stride};
  }
  return *views_[index];
}

ByteView Buffers::load(int buffer) {
  const JsonPart part = bufferParts_[buffer], uri = part["uri"];
  if (!uri) {
    if (buffer > 0 || !binaryChunk_)
      throw part.error("has no \"uri\", and is not the binary chunk of a .glb");
    return *binaryChunk_;
  }
  if (isDataUri(uri)) return decoded_.emplace_back(decodeDataUri(uri));

  const AssetFinder::Result found = findUri(uri, context_.assets(), AssetFinder::Search::AsWritten);
  if (found.path.empty()) throw uri.error("{}", found.problem);
  const auto [file, isNew] = files_.try_emplace(found.path);
  if (isNew) file->second = context_.readAsset(found.path);
  return file->second;
}

ByteView Buffers::slice(JsonPart range) {
  const int index = range.required("buffer").link(buffers_.size(), "buffers");
  if (!buffers_[index]) {
    const JsonPart part = bufferParts_[index];
    const ByteView bytes = load(index);
    const size_t length = part.required("byteLength").wholeNumber();
    if (bytes.size() < length)
      throw part.error("is cut short: it should have {} bytes, but {} has {}", length,
                       part["uri"] && !isDataUri(part["uri"]) ? inQuotes(part["uri"].text()) : "its data",
                       bytes.size());
    buffers_[index] = bytes.first(length);
  }
  const ByteView buffer = *buffers_[index];
  const size_t offset = range["byteOffset"].wholeNumber(),
               length = range.required("byteLength").wholeNumber();
  if (offset + length > buffer.size())
    throw range.error("ends at byte {}, past the {} bytes of buffer {}", offset + length, buffer.size(),
                      index);
  return buffer.subspan(offset, length);
}

ByteView Buffers::decompress(JsonPart compression) {
  const ByteView source = slice(compression);
  const size_t count = compression.required("count").wholeNumber();
  const size_t stride = compression.required("byteStride").wholeNumber();
  const int mode = compression.required("mode").choice({"ATTRIBUTES", "TRIANGLES", "INDICES"});
  const int filter = compression["filter"].choice({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"});
  if (count == 0 || !fitsMeshopt(mode, filter, count, stride))
    throw compression.error("cannot have {} elements of {} bytes with its mode and filter", count, stride);

  context_.claimMemory(count, stride, "compressed buffer views");
  Bytes& bytes = decoded_.emplace_back(count * stride);
  using Decoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
  constexpr Decoder kDecoders[] = {meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                                   meshopt_decodeIndexSequence};
  if (kDecoders[mode](bytes.data(), count, stride, source.data(), source.size()) != 0)
    throw compression.error("holds damaged data");
  if (filter == kOctahedral) meshopt_decodeFilterOct(bytes.data(), count, stride);
  if (filter == kQuaternion) meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == kExponential) meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

}  // namespace rastrum::gltf
