// One frame of an OpenGL program: its passes and draws, with all that they read, in the pipeline's terms.
// docs/capture-format.md describes the file that holds one.
#pragma once

#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "glsl/program.h"
#include "raster/frame.h"
#include "raster/texture.h"

namespace rastrum::capture {

struct Limits {
  uint64_t jsonBytes = uint64_t{128} << 20, dataBytes = uint64_t{2} << 30, textureBytes = uint64_t{4} << 30;
  uint64_t vertices = uint64_t{1} << 32;  // Of all draws and instances.
  uint64_t samples = uint64_t{1} << 36;   // Of all passes and layers.
  size_t programs = 4096;
};

struct DataRange {
  uint64_t offset = 0, size = 0;
};

// Texels, vertices, indices and uniforms.
class Data {
 public:
  static constexpr size_t kAlignment = 16;

  explicit Data(size_t size = 0) : bytes_(kLead + size) {}

  // Bytes that are there already are not added again.
  DataRange add(std::span<const std::byte> bytes);
  // Throws unless the range is aligned and within the data.
  std::span<const std::byte> operator[](const DataRange& range) const;

  std::span<std::byte> all() { return std::span(bytes_).subspan(kLead); }
  std::span<const std::byte> all() const { return std::span(bytes_).subspan(kLead); }

 private:
  static constexpr size_t kLead = 16;  // Vertex input may read a vector's worth before an array.

  std::vector<std::byte> bytes_;
  std::unordered_map<size_t, DataRange> byHash_;
};

// ---- Images

// One level of one layer, as the frame found it: sample after sample, in rows from the bottom.
struct StoredImage {
  int level = 0, layer = 0;
  DataRange texels;
};

// A texture, a renderbuffer or a buffer of the window. One that the program updates becomes several.
struct TextureRecord {
  std::string name;
  TextureDescription description;
  std::vector<StoredImage> images;  // The frame clears the others, or does not use them.
  bool isFromBlit = false;          // A blit that is no pass made those images.
};

struct ImageReference {
  uint32_t texture = 0;
  int level = 0, layer = 0;
  Format format = Format::Rgba8;  // The texture's, or its twin with or without sRGB.
};

// ---- Programs

struct ShaderRecord {
  glsl::Stage stage = glsl::Stage::Vertex;
  std::string source;
};

struct NamedLocation {
  std::string name;
  int location = 0, index = 0;
};

// Where a loose uniform lies in each draw's `uniforms`.
struct UniformPlace {
  std::string name;
  uint32_t offset = 0, size = 0;
};

struct ProgramRecord {
  std::string name;
  int glslVersion = 330;  // The highest that the context took.
  std::vector<ShaderRecord> shaders;
  std::vector<NamedLocation> attributes, outputs;
  std::vector<UniformPlace> uniforms;
};

// ---- Draws

// What the program told glVertexAttribPointer. It only serves to explain.
struct ArraySource {
  std::string buffer;  // Empty for the program's own memory.
  uint64_t bufferSize = 0, offset = 0;
  uint32_t stride = 0, elementSize = 0;  // A stride of 0 has been worked out.
};

struct AttributeRecord {
  int location = 0;
  std::optional<ArraySource> array;  // Without one, there is one element, for all vertices.
  ComponentType type = ComponentType::Float;
  int components = 4;
  uint32_t divisor = 0;
  uint32_t first = 0;  // The number of the first element that is stored.
  DataRange elements;  // Tightly packed.
};

struct BlockRecord {
  std::string name;
  DataRange bytes;  // Empty if no buffer is bound.
};

// Why a sampler reads (0, 0, 0, 1).
enum class TextureFault : uint8_t { None, Unbound, NoImage, NoMipLevels, Unsuitable };

struct SamplerRecord {
  std::string name;
  int element = 0, unit = 0;
  std::string bound;  // The name of the texture on that unit, be it usable or not.
  TextureFault fault = TextureFault::None;
  std::optional<uint32_t> texture;
  Sampling sampling;
  Compare compare = Compare::LessEqual;
  std::array<glsl::Swizzle, 4> swizzle{};
  bool clampsReference = true;
  int bufferTexels = 0;
  glm::uvec4 borderBits{0};  // Of floats or integers.
};

// A texture that is bound, but on a unit that none of the draw's samplers reads.
struct IdleTexture {
  int unit = 0;
  std::string name;
};

struct DrawRecord {
  std::string label;
  uint32_t program = 0;

  Topology topology = Topology::Triangles;
  uint32_t first = 0, count = 0, instances = 1;
  int indexSize = 0;  // 0 if it has no indices.
  DataRange indices;
  int32_t baseVertex = 0;
  std::optional<uint32_t> restartIndex;
  std::vector<AttributeRecord> attributes;

  DataRange uniforms;
  std::vector<std::string> unsetUniforms;  // No glUniform call has reached these.
  std::vector<BlockRecord> blocks;
  std::vector<SamplerRecord> samplers;
  std::vector<IdleTexture> idleTextures;

  DrawState state;  // Its attachments are those below.
  std::vector<AttachmentState> attachments;
};

// ---- Passes

enum class Role : uint8_t { Color, Depth, Stencil };

struct AttachmentRecord {
  Role role = Role::Color;
  int index = 0;  // Among the colours.
  ImageReference image;
  std::optional<glm::dvec4> clear;  // Without one, it is loaded. Depth and stencil are the first component.
  bool isWritten = false;
  std::optional<ImageReference> copy;  // It gets the result too, resolved.
};

using Command = std::variant<DrawRecord, ClearRegion>;

struct PassRecord {
  std::string name;
  glm::ivec2 size{0};
  int samples = 1, layers = 1;
  std::vector<AttachmentRecord> attachments;
  std::vector<Command> commands;
};

// An OpenGL error, a shader that did not compile, or a draw that was skipped.
struct Message {
  std::string text;
  bool isOfFrame = false;  // Otherwise it came earlier, and may have no bearing on it.
};

enum class FrameEnd : uint8_t { Swap, ReadBack };

struct Capture {
  std::string program;  // The name of the process.
  uint64_t frame = 1;
  FrameEnd end = FrameEnd::Swap;
  ImageReference picture;  // What was shown, or read.
  std::vector<Message> messages;
  std::vector<TextureRecord> textures;
  std::vector<ProgramRecord> programs;
  std::vector<PassRecord> passes;
  Data data;
};

// Throws unless every index, size and range in it is right, and it is within the limits.
void check(const Capture& capture, const Limits& limits = {});

// The array of a draw that has one.
Indices indicesOf(const DrawRecord& draw, const Data& data);
// The lowest and the highest vertex that it reads.
std::pair<int64_t, int64_t> vertexRangeOf(const DrawRecord& draw, const Data& data);

}  // namespace rastrum::capture
