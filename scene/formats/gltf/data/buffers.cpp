#include "scene/formats/gltf/data/buffers.h"

#include "scene/formats/gltf/data/meshopt.h"
#include "scene/formats/gltf/data/uri.h"
#include "scene/text/tokenizer.h"

namespace rastrum::gltf {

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
    const size_t stride = part["byteStride"].wholeNumber();
    if (stride > 252) throw part["byteStride"].error("is {}, but may be at most 252", stride);
    views_[index] = {contentOf(part), stride};
  }
  return *views_[index];
}

bool Buffers::hasData(int buffer) const {
  return bufferParts_[buffer]["uri"] || (buffer == 0 && binaryChunk_);
}

ByteView Buffers::load(int buffer) {
  const JsonPart part = bufferParts_[buffer], uri = part["uri"];
  if (!uri && buffer == 0 && binaryChunk_) return *binaryChunk_;
  if (!uri) throw part.error("has no \"uri\", and is not the binary chunk of a .glb");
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

// A compressed view also points to a fallback buffer, which is most often a placeholder with no data.
ByteView Buffers::contentOf(JsonPart view) {
  JsonPart compression = view.extension("KHR_meshopt_compression");
  if (!compression) compression = view.extension("EXT_meshopt_compression");
  if (!compression) return slice(view);
  const ByteView source = slice(compression);
  if (needsNewerMeshoptimizer(source) && hasData(view.required("buffer").link(buffers_.size(), "buffers")))
    return slice(view);
  return decoded_.emplace_back(decodeMeshopt(source, compression, context_));
}

}  // namespace rastrum::gltf
