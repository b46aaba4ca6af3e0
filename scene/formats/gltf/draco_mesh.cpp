#include "scene/formats/gltf/draco_mesh.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace rastrum::gltf {
namespace {

draco::DecoderBuffer bufferOver(ByteView bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return buffer;
}

Component componentOf(const draco::PointAttribute& attribute, JsonPart link) {
  switch (attribute.data_type()) {
    case draco::DT_INT8: return Component::Int8;
    case draco::DT_UINT8: return Component::Uint8;
    case draco::DT_INT16: return Component::Int16;
    case draco::DT_UINT16: return Component::Uint16;
    case draco::DT_UINT32: return Component::Uint32;
    case draco::DT_FLOAT32: return Component::Float;
    default: throw link.error("is a Draco attribute of a type that glTF lacks");
  }
}

}  // namespace

// The decoder allocates whatever these two counts ask for, so they are read ahead of it. Both of Draco's
// methods begin with them (Draco bitstream 2.2, "Sequential decoder" and "EdgeBreaker decoder").
size_t DracoMesh::claimedSize(ByteView bytes, JsonPart extension) {
  draco::DecoderBuffer buffer = bufferOver(bytes);
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() || header.version_major != 2 ||
      header.version_minor != 2 || header.encoder_type != draco::TRIANGULAR_MESH)
    throw extension.error("does not point to a mesh in version 2.2 of Draco's format");

  draco::GeometryMetadata metadata;
  uint8_t traversal = 0;
  uint32_t first = 0, second = 0;
  const bool complete =
      (!(header.flags & METADATA_FLAG_MASK) ||
       draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) &&
      (header.encoder_method != draco::MESH_EDGEBREAKER_ENCODING || buffer.Decode(&traversal)) &&
      draco::DecodeVarint(&first, &buffer) && draco::DecodeVarint(&second, &buffer);
  if (!complete) throw extension.error("points to data that is cut short");
  return std::max(first, second);
}

DracoMesh::DracoMesh(ByteView bytes, JsonPart extension) {
  draco::DecoderBuffer buffer = bufferOver(bytes);
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) throw extension.error("points to damaged data: {}", decoded.status().error_msg());
  mesh_ = std::move(decoded).value();
}

DracoMesh::~DracoMesh() = default;

std::vector<uint32_t> DracoMesh::indices() const {
  std::vector<uint32_t> indices;
  indices.reserve(size_t(mesh_->num_faces()) * 3);
  for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face)
    for (const draco::PointIndex& point : mesh_->face(face)) indices.push_back(point.value());
  return indices;
}

Accessor DracoMesh::attribute(JsonPart link, const Accessor& declared) {
  const draco::PointAttribute* attribute = mesh_->GetAttributeByUniqueId(uint32_t(link.wholeNumber()));
  if (!attribute || attribute->num_components() != declared.width)
    throw link.error("names no attribute of {} components in the Draco data", declared.width);

  Accessor accessor = declared;
  accessor.count = mesh_->num_points();
  accessor.component = componentOf(*attribute, link);
  accessor.stride = accessor.elementSize();
  Bytes& bytes = attributes_.emplace_back(accessor.count * accessor.stride);
  for (uint32_t point = 0; point < accessor.count; ++point) {
    const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(point));
    if (value.value() >= attribute->size()) throw link.error("names a damaged attribute in the Draco data");
    std::memcpy(&bytes[point * accessor.stride], attribute->GetAddress(value), accessor.stride);
  }
  accessor.first = bytes.data();
  return accessor;
}

}  // namespace rastrum::gltf
