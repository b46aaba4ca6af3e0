// Ids for segmentation: which object, node or material each pixel shows.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "raster/image.h"

namespace rastrum {

class ModelPainter;
struct Scene;

// An instance is one appearance of a mesh: a node's, or one of the copies that a node draws.
// An object has its id in the scene. The other kinds count from 0, through the objects in order.
enum class IdKind : uint8_t { Node, Object, Instance, Primitive, Material };
constexpr std::array<std::string_view, 5> kIdKindNames{"node", "object", "instance", "primitive", "material"};

// Where a drawn surface comes from. All but `object` count within its model.
struct SurfaceSource {
  int object, node, copy, mesh, primitive, material;
};

struct IdName {
  int id, object;
  int index;  // Among the object's own.
  std::string name;
};

// Every id of the kind, whether it shows or not.
std::vector<IdName> idNames(const Scene& scene, IdKind kind);

// `surfaces` is SurfaceImages::id, drawn by this painter since its scene last changed. -1 stays -1.
Grid<int32_t> idImage(const Grid<int32_t>& surfaces, const ModelPainter& painter, IdKind kind);

}  // namespace rastrum
