// A primitive is read in two steps. Planning checks its links and claims its memory, so that a file which
// asks for too much is refused before any is spent. Decoding then runs on any thread.
#pragma once

#include "scene/formats/gltf/parts.h"
#include "scene/mesh/vertex_picker.h"

namespace rastrum::gltf {

class PrimitivePlan {
 public:
  PrimitivePlan(JsonPart part, const Source& source);

  // Fills in the topology, the arrays and the bounds. Leaves `positions` empty if nothing would be drawn.
  void decode(Primitive& primitive, VertexPicker& picker);

  size_t vertexCount() const { return attributes_.front().accessor.count; }

 private:
  enum class Meaning { Position, Normal, Tangent, Uv, Color, Joints, Weights };

  struct Attribute {
    std::string name;
    Meaning meaning;
    int set;  // Of UVs or influences.
    JsonPart link, dracoLink;
    Accessor accessor;
    int target = -1;  // The morph target whose offsets it holds, if any.
  };

  void planAttributes(const Source& source);
  void planMorphTargets(const Source& source);
  void claimMemory(LoadContext& context) const;
  void checkCounts(std::span<const uint32_t> indices) const;
  static void read(const Attribute& attribute, std::span<const uint32_t> picked, Primitive& primitive);

  JsonPart part_, draco_;
  ByteView dracoBytes_;
  std::optional<Accessor> indices_;
  std::vector<Attribute> attributes_;  // Positions first.
  size_t morphTargetCount_ = 0;
};

}  // namespace rastrum::gltf
