#include "raster/geometry/vertex_range.h"

#include <algorithm>
#include <limits>

#include "raster/error.h"

namespace rastrum {
namespace {

// Keeps a draw's records within reach of 32-bit offsets.
constexpr int64_t kMaxVerticesInDraw = int64_t{1} << 28;
constexpr uint64_t kMaxVerticesInAllInstances = uint64_t{1} << 36;

bool isPerVertexArray(const Attribute& attribute) {
  return !attribute.isConstant() && attribute.divisor() == 0;
}

[[noreturn]] void refuseVertex(const Draw& draw, size_t slot, int64_t highest) {
  const auto length = int64_t(draw.attributes[slot].count());
  if (!draw.indices.isBound())
    throw Error("attribute {} has {} vertices, but the draw needs {}", slot, length, highest + 1);
  size_t position = draw.first;
  while (position + 1 < draw.first + draw.count && int64_t{draw.indices[position]} + draw.baseVertex < length)
    ++position;
  throw Error("index {} at position {} is past the {} vertices of attribute {}",
              int64_t{draw.indices[position]} + draw.baseVertex, position, length, slot);
}

void checkAttribute(const Draw& draw, const Geometry& geometry, size_t slot, int64_t highest) {
  const Attribute& attribute = draw.attributes[slot];
  if ((draw.shader.program->integerAttributes >> slot & 1) != 0 && !layoutOf(attribute.type(), 4).isInteger())
    throw Error("its vertex shader takes attribute {} as integers, which it does not hold", slot);
  if (attribute.divisor() == 0) {
    if (size_t(highest) >= attribute.count()) refuseVertex(draw, slot, highest);
  } else if (geometry.instanceCount > 0) {
    const size_t needed =
        size_t{geometry.firstInstance} + (geometry.instanceCount - 1) / attribute.divisor() + 1;
    if (needed > attribute.count())
      throw Error("attribute {} has {} values, but the instances need {}", slot, attribute.count(), needed);
  }
}

}  // namespace

void choosePositions(Draw& draw, const Geometry& geometry) {
  for (size_t slot = 0; slot < draw.attributes.size(); ++slot)
    if (!draw.attributes[slot].isBound())
      throw Error("its vertex shader takes {} attributes, but attribute {} is missing",
                  draw.attributes.size(), slot);

  const Indices& indices = geometry.indices;
  size_t available = std::numeric_limits<uint32_t>::max();
  if (indices.isBound()) {
    available = indices.count();
  } else if (!geometry.count) {
    // The first array sets the count, so that a shorter one after it is an error and not a shorter draw.
    const auto array = std::ranges::find_if(draw.attributes, isPerVertexArray);
    if (array == draw.attributes.end())
      throw Error("with no indices and no attribute array, it needs a count");
    available = array->count();
  }
  const size_t count = geometry.count.value_or(available - std::min(geometry.first, available));
  if (geometry.first > available || count > available - geometry.first)
    throw Error("it draws {} from position {}, but there are only {} {}", count, geometry.first, available,
                indices.isBound() ? "indices" : "vertices");
  if (count > 4 * kMaxVerticesInDraw)
    throw Error("it draws {} vertices; the limit is {}", count, 4 * kMaxVerticesInDraw);
  draw.topology = geometry.topology;
  draw.indices = indices;
  draw.first = geometry.first;
  draw.count = uint32_t(count);
}

std::optional<Topology> listPrimitives(const Draw& draw, const Geometry& geometry,
                                       std::vector<uint32_t>& list) {
  const bool mayRestart = geometry.primitiveRestart && draw.indices.isBound();
  const uint32_t restart =
      mayRestart ? geometry.restartIndex.value_or(UINT32_MAX >> (32 - 8 * draw.indices.elementSize())) : 0;
  const bool restarts = mayRestart && restart >= draw.indices.lowest() && restart <= draw.indices.highest(),
             dropsAdjacency = hasAdjacency(draw.topology) && draw.shader.program->geometry == nullptr;
  if (!restarts && !dropsAdjacency) return std::nullopt;

  // Among adjacent vertices, a line's corners are the middle two, and a triangle's every other one.
  const bool isLine = draw.corners() == 2;
  const int kept = dropsAdjacency ? draw.corners() : verticesInPrimitive(draw.topology),
            first = int(dropsAdjacency && isLine), step = dropsAdjacency && !isLine ? 2 : 1;
  list.clear();
  for (size_t begin = draw.first, end = begin, last = draw.first + draw.count; begin < last; begin = ++end) {
    while (end < last && !(restarts && draw.indices[end] == restart)) ++end;
    const auto count = uint32_t(end - begin), primitives = uint32_t(primitiveCount(draw.topology, count));
    for (uint32_t primitive = 0; primitive < primitives; ++primitive) {
      for (int i = 0; i < kept; ++i) {
        const size_t position =
            begin + vertexPosition(draw.topology, primitive, first + i * step, count, orderOfInputs(draw));
        list.push_back(draw.indices.isBound() ? draw.indices[position] : uint32_t(position));
      }
    }
  }
  if (kept == draw.corners()) return listOf(kept);
  return isLine ? Topology::LinesAdjacency : Topology::TrianglesAdjacency;
}

void chooseVertices(Draw& draw, const Geometry& geometry) {
  draw.primitiveCount = draw.primitivesPerInstance = uint32_t(primitiveCount(draw.topology, draw.count));
  draw.baseInstance = draw.firstInstance = geometry.firstInstance;
  draw.baseVertex = geometry.baseVertex;
  draw.isInstanced = geometry.instanceCount != 1 || draw.shader.program->readsIds;
  draw.lowestIndex = draw.indexSpan = draw.vertexCount = 0;
  if (draw.count == 0) return;

  auto lowest = int64_t(draw.first), highest = lowest + draw.count - 1;
  if (draw.indices.isBound()) {
    const Indices part =
        draw.count == draw.indices.count() ? draw.indices : draw.indices.part(draw.first, draw.count);
    lowest = part.lowest();
    highest = part.highest();
  }
  draw.lowestIndex = uint32_t(lowest);
  lowest += draw.baseVertex;
  highest += draw.baseVertex;
  if (lowest < 0) throw Error("its base vertex, {}, takes it to vertex {}", draw.baseVertex, lowest);
  for (size_t slot = 0; slot < draw.attributes.size(); ++slot) {
    checkAttribute(draw, geometry, slot, highest);
    draw.isInstanced |= draw.attributes[slot].divisor() != 0;
  }
  if (highest >= kMaxVerticesInDraw)
    throw Error("it reaches vertex {}; the limit is {}", highest, kMaxVerticesInDraw);
  draw.vertexCount = draw.indexSpan = draw.primitiveCount == 0 ? 0 : uint32_t(highest - lowest + 1);

  if (uint64_t{std::max(draw.indexSpan, draw.count)} * geometry.instanceCount > kMaxVerticesInAllInstances ||
      geometry.instanceCount > UINT32_MAX - geometry.firstInstance)
    throw Error("{} instances of {} vertices, from instance {} on, are past the limit of {} vertices",
                geometry.instanceCount, draw.count, geometry.firstInstance, kMaxVerticesInAllInstances);
}

}  // namespace rastrum
