// What generated code and the C++ that runs it agree on.
//
// A shader is a coroutine, much as a warp on a GPU is. One call runs several packets, each until it ends or
// needs a texture. The caller reads the texture for all that wait at the same place, and then resumes them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec3.hpp>
#include <vector>

#include "raster/program.h"
#include "raster/sampler.h"

namespace rastrum::glsl {

// Of the first level that a sampler reads. A buffer has only a width.
struct TextureExtent {
  int32_t width = 0, height = 0, layers = 0;
};

struct BlockStorage {
  const std::byte* start = nullptr;
};

// What is the same for all of a draw.
struct DrawInputs {
  const std::byte* uniforms = nullptr;
  const BlockStorage* blocks = nullptr;    // None is shorter than its declaration.
  const TextureExtent* extents = nullptr;  // For each sampler, if the program asks for any.
  const int32_t* hoisted = nullptr;        // What was computed from all these: see ir/hoisting.h.
  std::array<float, 3> depthRange{};       // Near, far and their difference.
  // Only code with probes calls this: see raster/shader_source.h. The probe's number is above the lanes'
  // bits.
  void (*report)(const IntLanes* words, int32_t probeAndLanes) = nullptr;
};

// The start of the memory that each packet has to itself. Its arrays follow, and then the values that it
// needs again after a texture read.
struct PacketFrame {
  std::array<FloatLanes, 4> texel;
  std::array<FloatLanes, 4> coordinate;  // The last is the depth to compare with.
  FloatLanes lod;                        // Or a bias.
  std::array<FloatLanes, 3> gradientX, gradientY;

  std::array<FloatLanes, 4> fragCoord;
  std::array<FloatLanes, 2> pointCoord;
  IntLanes frontFacing, primitiveId;
};

// Why a packet came back. The numbers between these two name a texture read and its sampler.
constexpr int32_t kOutOfTurns = -1, kFinished = INT32_MAX;
constexpr int kSamplerBits = 8;

// All of a packet's loops together get this many turns.
constexpr int kMaxLoopTurns = 1 << 18;

// Texels as the fastest filters leave them: see raster/shader/texels.h.
using TexelWords = std::array<IntLanes, 2>;
constexpr int kTexelWordOne = 255 << 7;

struct Call {
  static constexpr int32_t kFromStart = -1;

  Lanes<int32_t> stops;  // The answer, for each packet.
  // Arrays with an element for each packet: VertexPackets, GeometryPackets, or varyings and FragmentResults.
  const void* inputs = nullptr;
  void* outputs = nullptr;
  std::byte* frames = nullptr;
  int32_t frameBytes = 0;
  int32_t resumeAfter = kFromStart;  // In StageInfo::reads.
  LaneBits packets = 0;              // A bit for each that is to run, and at least one.
  int32_t packsColor = 0;            // As FragmentBatch::packsColor.
  int32_t hasTexelWords = 0;         // If so, the read's result is here, and not in PacketFrame::texel.
  int32_t leastAlpha = 0;            // For those words. With kTexelWordOne, a picture reads as opaque.
  std::array<TexelWords, kBatchPackets> texelWords;
};
static_assert(kBatchPackets <= kLanes);

using ShaderFunction = void (*)(const DrawInputs*, Call*);
using HoistedFunction = void (*)(const DrawInputs*, int32_t* hoisted);

// One place where a shader calls a texture function.
struct TextureRead {
  enum class Kind : uint8_t { ByQuads, Biased, AtLod, ByGradients, Fetch };

  Kind kind = Kind::ByQuads;
  TextureType type = TextureType::TwoD;
  SamplerResult result = SamplerResult::Floats;
  glm::ivec3 offset{0};

  // These have faster ways than the rest.
  bool mayGiveWords() const {
    return kind != Kind::Fetch && result == SamplerResult::Floats &&
           (type == TextureType::TwoD || type == TextureType::Cube);
  }
  bool isUsual() const {
    return mayGiveWords() && (kind == Kind::ByQuads || kind == Kind::AtLod) && offset == glm::ivec3(0);
  }
};

// What the caller must know of one stage's code.
struct StageInfo {
  std::vector<TextureRead> reads;
  int32_t frameBytes = 0;
  bool asksTextureSizes = false;
  int fragCoordComponents = 0;
  bool readsPointCoord = false, readsFrontFacing = false, readsPrimitiveId = false, writesDepth = false;
};

}  // namespace rastrum::glsl
