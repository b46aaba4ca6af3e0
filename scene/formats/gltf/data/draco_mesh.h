// KHR_draco_mesh_compression: a primitive's indices and attributes in one compressed buffer view.
#pragma once

#include "scene/formats/gltf/data/accessors.h"

namespace draco {
class Mesh;
}

namespace rastrum::gltf {

// Errors name `extension`, the primitive's part that points to the data.
class DracoMesh {
 public:
  // The triangles or vertices, whichever are more, that the data says it holds. Decodes nothing.
  static size_t claimedSize(ByteView bytes, JsonPart extension);

  DracoMesh(ByteView bytes, JsonPart extension);
  ~DracoMesh();

  std::vector<uint32_t> indices() const;

  // The attribute whose id `link` holds, in place of the `declared` accessor. It lasts as long as the mesh.
  Accessor attribute(JsonPart link, const Accessor& declared);

 private:
  std::unique_ptr<draco::Mesh> mesh_;
  std::vector<std::vector<float>> attributes_;
};

}  // namespace rastrum::gltf
