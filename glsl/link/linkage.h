// Linking: parsed shaders in. Out come each stage's simplified code, and a home for each variable that it
// shares with the pipeline or the application.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "glsl/layout.h"
#include "glsl/parse/declaration.h"
#include "glsl/program.h"
#include "glsl/spirv/module.h"
#include "raster/geometry_shader.h"

namespace rastrum::glsl {

// A scalar of the variable is at `start` plus its place in `layout`. What that counts depends on the storage:
//
//   a vertex input                     word: 4 x slot + component, in VertexPacket::attributes
//   a vertex output, a fragment input  word: in VertexPacket::varyings, or a packet's FragmentBatch::varyings
//   a geometry input or output         the same, in GeometryPacket::inputs or ::output
//   a fragment output                  word: 4 x location + component, in FragmentResult::outputs
//   a loose uniform                    word: in Bindings::uniforms; binding: in Bindings::samplers
//   a uniform block                    binding: in Bindings::blocks; word: within that
struct Home {
  Layout layout;
  Place start;
};

// The built-in outputs of a vertex lie before and after its varyings, and their words count from there too.
constexpr int wordAt(size_t offsetInVertex) {
  return int(offsetInVertex / sizeof(FloatLanes)) -
         int(offsetof(VertexPacket, varyings) / sizeof(FloatLanes));
}
constexpr int kPositionWord = wordAt(offsetof(VertexPacket, clipPosition)),
              kPointSizeWord = wordAt(offsetof(VertexPacket, pointSize)),
              kClipDistanceWord = wordAt(offsetof(VertexPacket, clipDistances)),
              kLayerWord = wordAt(offsetof(GeometryPacket, layer) - offsetof(GeometryPacket, output));
constexpr int kUnusedWord = 1 << 20;  // What has its home from here on is dropped.

struct LinkedStage {
  void requireWords(int first, int count, int source);

  std::unique_ptr<const spirv::Module> code;  // Null for a geometry stage that is left out.
  // Built-in variables that are no part of a vertex and no colour have none, and go by their names. Nor has
  // an output that nothing needs.
  std::map<spirv::Id, Home> homes;
  // Words of a vertex that a later stage reads. One that is in no home is a copy of the word that it maps to,
  // or zero if that is in none either.
  std::map<int, int> requiredWords;
  std::map<spirv::Id, int> probes;  // A store to one of these is reported, under its number.
};

// Those that a stage writes.
struct BuiltInOutputs {
  bool pointSize = false, layer = false;
  int clipDistances = 0;
};

struct Linkage {
  const LinkedStage& stage(Stage which) const {
    return which == Stage::Vertex ? vertex : which == Stage::Geometry ? geometry : fragment;
  }

  Interface interface;
  LinkedStage vertex, geometry, fragment;
  BuiltInOutputs builtIns;  // Of the last stage before the rasterizer.
  FragCoordLayout fragCoord;

  // These are for rastrum::Program. The varyings that the fragment shader reads come first, and then those
  // that are only captured.
  std::vector<int> attributeSizes;  // For each slot.
  uint32_t integerAttributes = 0;
  std::vector<Varying> varyings;  // Their names are those in the modules.
  int varyingFloats = 0;
  VaryingBits usedVaryings = 0;  // Those that the fragment shader reads.

  uint8_t writtenOutputs = 0, integerOutputs = 0;  // A bit for each location; gl_FragColor is the first.
};

// Throws an Error whose message is the linker's log.
Linkage link(std::span<const Parse* const> shaders, const LinkOptions& options);

}  // namespace rastrum::glsl
