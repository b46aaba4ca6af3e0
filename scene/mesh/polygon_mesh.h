// What OBJ, PLY and STL have in common: polygons over one array of vertices, and the way from there to a
// Model.
#pragma once

#include <functional>

#include "scene/formats/load_context.h"
#include "scene/mesh/smooth_normals.h"

namespace rastrum {

struct PolygonMesh {
  // What one object has in one material.
  struct Part {
    int object = 0;
    int material = 0;
    std::vector<uint32_t> triangles;  // Filled from the faces by addToModel.
    std::vector<uint32_t> lines;      // Two vertices each.
    std::vector<uint32_t> points;
    bool holdsTwins = false;  // Its faces lie back to back with others. Set by addToModel.
  };

  // Faces in a row with the same part and smoothing group.
  struct Run {
    size_t faces = 0;
    int part = 0;
    uint32_t group = kCreasedGroup;
  };

  Primitive vertices;                   // Positions, normals (zero where unknown), UVs and colours.
  glm::dvec3 origin{0};                 // What the positions count from.
  std::vector<uint32_t> pointOfVertex;  // As for addSmoothNormals; needed with smoothing groups.

  std::vector<uint32_t> corners;    // The vertices of all faces.
  std::vector<uint32_t> faceSizes;  // Each at least 3.
  std::vector<Run> runs;

  std::vector<std::string> objects;
  std::vector<Part> parts;

  // Makes a face of the last `size` corners.
  void endFace(size_t size, int part, uint32_t group) {
    extendRuns(part, group);
    faceSizes.push_back(uint32_t(size));
  }

  void extendRuns(int part, uint32_t group) {
    if (runs.empty() || runs.back().part != part || runs.back().group != group)
      runs.push_back({0, part, group});
    ++runs.back().faces;
  }
};

// Adds a node and a mesh for each object. With no faces, lines or points, the vertices are a point cloud.
void addToModel(PolygonMesh mesh, LoadContext& context, Model& model);

// Changes how some of a model's primitives look. A material that others use too is copied first.
void changeMaterials(Model& model, std::span<Primitive* const> primitives,
                     const std::function<void(Material&)>& change);

// Of length 1, or zero if it has no direction.
glm::vec3 unitOrZero(const glm::dvec3& normal);

// Brings colours that count to 255 or 65535 down to 1. `whole` says that they were stored as integers.
void scaleColors(std::span<glm::vec4> colors, bool whole = false);

// For a surface that has no material: matte, and light grey unless something else gives it colour.
// It has two sides, since scans have holes and these formats often wind their faces both ways.
Material plainMaterial(bool colored);

// Adds a mesh, and a node in the model's one scene that shows it.
void addObject(Mesh mesh, const glm::dvec3& origin, Model& model);

}  // namespace rastrum
