#include "scene/formats/gltf/data/draco_mesh.h"

#include <draco/attributes/attribute_octahedron_transform.h>
#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/attributes/normal_compression_utils.h>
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

// Each of the attribute's values as `declared.width` floats, or nothing if it holds no such values.
// Draco could undo its quantization itself, but builds of it that fuse multiplies and adds round otherwise.
std::vector<float> valuesOf(const draco::PointAttribute& attribute, const Accessor& declared) {
  const int width = declared.width;
  draco::AttributeOctahedronTransform octahedron;
  draco::OctahedronToolBox unfolder;
  const bool isFolded = octahedron.InitFromAttribute(attribute);
  if (isFolded ? width != 3 || !unfolder.SetQuantizationBits(octahedron.quantization_bits())
               : attribute.num_components() != width)
    return {};
  draco::AttributeQuantizationTransform grid;
  const bool isOnGrid = grid.InitFromAttribute(attribute);
  const float step = isOnGrid ? grid.range() / float((1U << grid.quantization_bits()) - 1) : 0;

  std::vector<float> values(attribute.size() * width);
  for (size_t value = 0; value < attribute.size(); ++value) {
    float* out = &values[value * width];
    const draco::AttributeValueIndex index(value);
    int32_t whole[4] = {};
    if (attribute.data_type() == draco::DT_FLOAT32) {
      std::memcpy(out, attribute.GetAddress(index), width * sizeof(float));
    } else if (!attribute.ConvertValue(index, whole)) {
      return {};
    } else if (isFolded) {
      unfolder.QuantizedOctahedralCoordsToUnitVector(whole[0], whole[1], out);
    } else {
      for (int c = 0; c < width; ++c)
        out[c] = isOnGrid ? float(whole[c]) * step + grid.min_value(c) : declared.toFloat(whole[c]);
    }
  }
  return values;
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
  draco::Decoder decoder;
  for (int type = 0; type < draco::GeometryAttribute::NAMED_ATTRIBUTES_COUNT; ++type)
    decoder.SetSkipAttributeTransform(draco::GeometryAttribute::Type(type));
  auto decoded = decoder.DecodeMeshFromBuffer(&buffer);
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
  const std::vector<float> values = attribute ? valuesOf(*attribute, declared) : std::vector<float>();
  if (values.empty())
    throw link.error("names no attribute of {} components in the Draco data", declared.width);

  const size_t width = declared.width, count = mesh_->num_points();
  std::vector<float>& floats = attributes_.emplace_back(count * width);
  for (uint32_t point = 0; point < count; ++point) {
    const size_t value = attribute->mapped_index(draco::PointIndex(point)).value();
    if (value >= attribute->size()) throw link.error("names a damaged attribute in the Draco data");
    std::copy_n(&values[value * width], width, &floats[point * width]);
  }
  return {.first = reinterpret_cast<const uint8_t*>(floats.data()),
          .stride = width * sizeof(float),
          .count = count,
          .width = declared.width};
}

}  // namespace rastrum::gltf
