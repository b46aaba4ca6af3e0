// Linking: two parsed shaders in. Out come each stage's simplified code, and a home for each variable that it
// shares with the pipeline or the application.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "glsl/layout.h"
#include "glsl/program.h"
#include "glsl/spirv/module.h"
#include "raster/program.h"

namespace rastrum::glsl {

// A scalar of the variable is at `start` plus its place in `layout`. What that counts depends on the storage:
//
//   a vertex input                     word: 4 x slot + component, in VertexPacket::attributes
//   a vertex output, a fragment input  word: in VertexPacket::varyings, or a packet's FragmentBatch::varyings
//   a fragment output                  word: 4 x location + component, in FragmentResult::outputs
//   a loose uniform                    word: in Bindings::uniforms; binding: in Bindings::samplers
//   a uniform block                    binding: in Bindings::blocks; word: within that
struct Home {
  Layout layout;
  Place start;
};

struct LinkedStage {
  std::unique_ptr<const spirv::Module> code;
  // Of the built-in variables, only gl_FragColor and gl_FragData have one. The others go by their names.
  // A vertex output that nothing needs has none.
  std::map<spirv::Id, Home> homes;
};

struct Linkage {
  Interface interface;
  LinkedStage vertex, fragment;

  // These are for rastrum::Program. The varyings that the fragment shader reads come first, and then those
  // that are only captured.
  std::vector<int> attributeSizes;  // For each slot.
  uint32_t integerAttributes = 0;
  std::vector<Varying> varyings;  // Their names are those in the modules.
  int varyingFloats = 0;
  VaryingBits usedVaryings = 0;       // Those that the fragment shader reads.
  VaryingBits unwrittenVaryings = 0;  // In no home of the vertex shader, which must set them to zero.

  uint8_t writtenOutputs = 0, integerOutputs = 0;  // A bit for each location; gl_FragColor is the first.
};

// Throws an Error whose message is the linker's log.
Linkage link(const Parse& vertex, const Parse& fragment, const LinkOptions& options);

}  // namespace rastrum::glsl
