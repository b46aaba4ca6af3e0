// Buffers and buffer views (glTF 2.0, section 3.6.1).
#pragma once

#include <map>
#include <optional>

#include "scene/formats/gltf/data/json_part.h"
#include "scene/formats/load_context.h"

namespace rastrum::gltf {

struct BufferView {
  ByteView bytes;
  size_t stride = 0;  // 0 means tightly packed.
};

// Each buffer is read, and each view decompressed, when it is first needed.
class Buffers {
 public:
  Buffers(JsonPart root, std::optional<ByteView> binaryChunk, LoadContext& context);

  // The view whose index `link` holds.
  const BufferView& view(JsonPart link);

 private:
  bool hasData(int buffer) const;
  ByteView load(int buffer);
  ByteView slice(JsonPart range);
  ByteView contentOf(JsonPart view);

  LoadContext& context_;
  std::optional<ByteView> binaryChunk_;
  std::vector<JsonPart> bufferParts_, viewParts_;
  std::vector<std::optional<ByteView>> buffers_;
  std::vector<std::optional<BufferView>> views_;
  std::map<std::filesystem::path, Bytes> files_;
  std::vector<Bytes> decoded_;
};

}  // namespace rastrum::gltf
