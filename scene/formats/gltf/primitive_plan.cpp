#include "scene/formats/gltf/primitive_plan.h"

#include <algorithm>

#include "scene/formats/gltf/data/draco_mesh.h"

namespace rastrum::gltf {
namespace {

template <class T>
T& growTo(std::vector<T>& items, size_t index) {
  items.resize(std::max(items.size(), index + 1));
  return items[index];
}

// Rounding, and exporters that drop small influences, leave sums a little off.
void normalizeWeights(Primitive& primitive) {
  if (primitive.influences.empty()) return;
  for (size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
    float sum = 0;
    for (const InfluenceSet& set : primitive.influences) sum += glm::dot(set.weights[vertex], glm::vec4(1));
    const bool usable = sum > 0 && std::isfinite(sum);
    for (InfluenceSet& set : primitive.influences)
      set.weights[vertex] = usable ? set.weights[vertex] / sum : glm::vec4(0);
    if (!usable) primitive.influences[0].weights[vertex].x = 1;
  }
}

}  // namespace

PrimitivePlan::PrimitivePlan(JsonPart part, const Source& source)
    : part_(part), draco_(part.extension("KHR_draco_mesh_compression")) {
  if (draco_) dracoBytes_ = source.buffers.view(draco_.required("bufferView")).bytes;
  if (const JsonPart link = part["indices"])
    indices_ = draco_ ? source.accessors.describe(link, 1, 1) : source.accessors.getIndices(link);
  planAttributes(source);
  planMorphTargets(source);
  claimMemory(source.context);
}

void PrimitivePlan::planAttributes(const Source& source) {
  const JsonPart links = part_["attributes"];
  const auto add = [&](const std::string& name, Meaning meaning, int narrowest, int widest, int set = 0) {
    const JsonPart link = links[name.c_str()];
    if (!link) return false;
    if (set == kMaxVertexSets) throw link.error("is past the limit of {} such sets", kMaxVertexSets);
    // An uncompressed copy, for programs without Draco, may be in a file that did not come along.
    const JsonPart dracoLink = draco_["attributes"][name.c_str()];
    Accessor accessor = dracoLink ? source.accessors.describe(link, narrowest, widest)
                                  : source.accessors.get(link, narrowest, widest);
    if (meaning == Meaning::Joints && (accessor.normalized || (accessor.component != Component::Uint8 &&
                                                               accessor.component != Component::Uint16)))
      throw link.error("must hold unsigned integers of 8 or 16 bits");
    // Integer colours have no other reading, and exporters forget the flag.
    accessor.normalized |= meaning == Meaning::Color;
    attributes_.push_back({name, meaning, set, link, dracoLink, accessor});
    return true;
  };
  add("POSITION", Meaning::Position, 3, 3);
  // Tangents count only together with normals.
  if (add("NORMAL", Meaning::Normal, 3, 3)) add("TANGENT", Meaning::Tangent, 4, 4);
  add("COLOR_0", Meaning::Color, 3, 4);
  for (int set = 0; add(fmt::format("TEXCOORD_{}", set), Meaning::Uv, 2, 2, set);) ++set;
  for (int set = 0; add(fmt::format("JOINTS_{}", set), Meaning::Joints, 4, 4, set); ++set)
    if (!add(fmt::format("WEIGHTS_{}", set), Meaning::Weights, 4, 4, set))
      throw links.error("has JOINTS_{0} but no WEIGHTS_{0}", set);
}

void PrimitivePlan::planMorphTargets(const Source& source) {
  const size_t ownAttributes = attributes_.size();
  for (const JsonPart& target : part_["targets"].items()) {
    for (size_t own = 0; own < ownAttributes; ++own) {
      const Meaning meaning = attributes_[own].meaning;
      const JsonPart link = target[attributes_[own].name.c_str()];
      if (!link || meaning == Meaning::Joints || meaning == Meaning::Weights) continue;
      const int width = meaning == Meaning::Uv ? 2 : 3;
      Accessor offsets = source.accessors.get(link, width, meaning == Meaning::Color ? 4 : width);
      offsets.filler = 0;
      attributes_.push_back({{}, meaning, attributes_[own].set, link, {}, offsets, int(morphTargetCount_)});
    }
    ++morphTargetCount_;
  }
}

void PrimitivePlan::claimMemory(LoadContext& context) const {
  size_t vertices = vertexCount(), indices = indices_ ? indices_->count : 0;
  if (draco_) {
    const size_t claimed = DracoMesh::claimedSize(dracoBytes_, draco_);
    vertices = std::max(vertices, claimed / 2);
    indices = std::max(indices, claimed * 3);
  }
  // Only the vertices in use are kept.
  if (indices_) vertices = std::min(vertices, indices);
  context.claimMemory(indices, sizeof(uint32_t), "indices");
  for (const Attribute& attribute : attributes_)
    context.claimMemory(vertices, attribute.accessor.width * sizeof(float), "vertices");
}

void PrimitivePlan::checkCounts(std::span<const uint32_t> indices) const {
  const size_t vertices = vertexCount();
  for (const Attribute& attribute : attributes_)
    if (attribute.accessor.count != vertices)
      throw attribute.link.error("has {} elements, but there are {} positions", attribute.accessor.count,
                                 vertices);
  const auto stray = std::ranges::find_if(indices, [&](uint32_t index) { return index >= vertices; });
  if (stray != indices.end())
    throw part_.error("has index {} at position {}, past its {} vertices", *stray, stray - indices.begin(),
                      vertices);
}

void PrimitivePlan::read(const Attribute& attribute, std::span<const uint32_t> picked, Primitive& primitive) {
  const auto into = [&]<class T>(std::vector<T>& array) { array = attribute.accessor.read<T>(picked); };
  MorphTarget* target = attribute.target < 0 ? nullptr : &primitive.morphTargets[attribute.target];
  switch (attribute.meaning) {
    case Meaning::Position: return into(target ? target->positions : primitive.positions);
    case Meaning::Normal: return into(target ? target->normals : primitive.normals);
    case Meaning::Tangent: return target ? into(target->tangents) : into(primitive.tangents);
    case Meaning::Uv: return into(growTo(target ? target->uvSets : primitive.uvSets, attribute.set));
    case Meaning::Color: return into(target ? target->colors : primitive.colors);
    case Meaning::Weights: return into(growTo(primitive.influences, attribute.set).weights);
    case Meaning::Joints:
      for (const glm::vec4& joints : attribute.accessor.read<glm::vec4>(picked))
        growTo(primitive.influences, attribute.set)
            .joints.emplace_back(glm::min(glm::vec4(65535), glm::max(glm::vec4(0), joints)));
  }
}

void PrimitivePlan::decode(Primitive& primitive, VertexPicker& picker) {
  const uint64_t mode = part_["mode"].wholeNumber(uint64_t(Topology::Triangles));
  if (mode > uint64_t(Topology::TriangleFan))
    throw part_["mode"].error("is {}, but must be from 0 to 6", mode);
  primitive.topology = Topology(mode);

  std::optional<DracoMesh> compressed;
  if (draco_) {
    compressed.emplace(dracoBytes_, draco_);
    for (Attribute& attribute : attributes_)
      if (attribute.dracoLink)
        attribute.accessor = compressed->attribute(attribute.dracoLink, attribute.accessor);
    primitive.indices = compressed->indices();
    primitive.topology = Topology::Triangles;
  } else if (indices_) {
    primitive.indices = indices_->readIndices();
  }
  checkCounts(primitive.indices);
  if (vertexCount() == 0 || ((draco_ || indices_) && primitive.indices.empty())) return;

  // Many primitives may share one large array of vertices; each keeps only those that it uses.
  std::span<const uint32_t> picked;
  if (!primitive.indices.empty()) picked = picker.pick(primitive.indices, vertexCount());
  if (picked.size() == vertexCount())
    picked = {};
  else
    picker.renumber(primitive.indices);

  primitive.morphTargets.resize(morphTargetCount_);
  for (const Attribute& attribute : attributes_) read(attribute, picked, primitive);
  normalizeWeights(primitive);
  primitive.bounds = boundsOf(primitive.positions);
}

}  // namespace rastrum::gltf
