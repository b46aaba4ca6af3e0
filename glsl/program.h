// GLSL as a Program for the pipeline. This is all that the library shows; it needs no OpenGL.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raster/frame.h"
#include "raster/texture.h"

namespace rastrum::glsl {

class Cache;

// What shaders see as gl_MaxVertexAttribs and the like, and what linking holds them to.
constexpr int kMaxUniformVectors = 1024, kMaxVaryingVectors = kMaxVaryingFloats / 4;
constexpr int kMaxSamplersInStage = 16, kMaxBlocksInStage = 12, kMaxBlockBytes = 65536;
constexpr int kMinTexelOffset = -8, kMaxTexelOffset = 7;
constexpr int kMaxGeometryVertices = 1024, kMaxGeometryComponents = 1024, kMaxUniformLocations = 4095;

enum class Stage : uint8_t { Vertex, Geometry, Fragment };

enum class Scalar : uint8_t { Float, Int, Uint, Bool };

// Desktop GLSL has more samplers than the pipeline has types of texture. Each is a way to look at one:
//
//   sampler1D, sampler1DArray   TwoD and Array, one texel high. It is read at v = 0.5, so wrapV must not
//                               bring in a border.
//   sampler2DRect               TwoD. The shader divides its coordinates by the size.
//   samplerBuffer               TwoD, with texel i at (i % kBufferTextureRow, i / kBufferTextureRow).
//   sampler2DMSArray            Multisample, with sample s of layer l in its layer kMaxSamples * l + s.
enum class SamplerForm : uint8_t { Plain, OneD, Rectangle, Buffer, MultisampleArray };
constexpr int kBufferTextureRow = 4096;

struct Type {
  Scalar scalar = Scalar::Float;  // For a sampler, that of its result.
  int columns = 1, rows = 1;      // A vector is one column.
  std::optional<TextureType> sampler;
  bool isShadow = false;
  SamplerForm form = SamplerForm::Plain;

  bool operator==(const Type&) const = default;
};

// Structs are taken apart, so a name may be `lights[2].color`. An array of a basic type is one variable,
// named without brackets.
struct Variable {
  std::string name;
  Type type;
  int arraySize = 0;  // 0 if it is no array.

  int scalars() const { return type.columns * type.rows * (arraySize > 0 ? arraySize : 1); }
  // Which element a text such as `weights` or `weights[2]` means, if any.
  std::optional<int> elementNamed(std::string_view text) const;
};

// A vertex shader's input, or a fragment shader's output. Columns and elements take one location each.
struct LocatedVariable : Variable {
  int location = 0;  // -1 for a built-in one.
  int index = 0;     // 1 for the second source of blending, which goes to FragmentResult::outputs[1].
};

struct Uniform : Variable {
  int block = -1;  // In Interface::blocks, or -1 for a loose uniform.
  // In bytes, within its block or Bindings::uniforms. Every scalar has four, and a bool is 0 or 1. Loose
  // uniforms are packed tightly, by columns. A sampler has no bytes: its offset is its place in
  // Bindings::samplers.
  int offset = 0, arrayStride = 0, matrixStride = 0;
  bool isRowMajor = false;
  int location = -1, binding = -1;  // Of its first element, if the source gives them.
};

// Each element of an array of blocks is one, named `Lights[1]`. Its uniforms are listed once, under the
// first.
struct UniformBlock {
  std::string name;
  int bytes = 0;
  std::vector<int> uniforms;
  bool inVertexStage = false, inGeometryStage = false, inFragmentStage = false;
  int binding = 0;
};

// An output of the vertex shader, or else of the geometry shader, that transform feedback asked for.
struct CapturedVarying : Variable {
  static constexpr int kPosition = -1, kPointSize = -2;
  int first = 0;  // In VertexPacket::varyings, where its scalars follow each other; or one of those two.
};

// A geometry shader's layout qualifiers. Program::bind() gives the pipeline the stage itself.
struct GeometryLayout {
  Topology input = Topology::Points;   // Points, Lines, Triangles, LinesAdjacency or TrianglesAdjacency.
  Topology output = Topology::Points;  // Points, LineStrip or TriangleStrip.
  int maxVertices = 0;
};

// What is active in a linked program.
struct Interface {
  std::vector<LocatedVariable> attributes, outputs;
  std::vector<Uniform> uniforms;
  std::vector<UniformBlock> blocks;
  std::vector<CapturedVarying> captured;
  std::vector<int> locationOfSlot;  // For each of Geometry::attributes, the location that feeds it.
  std::optional<GeometryLayout> geometry;
  int uniformBytes = 0, samplerCount = 0;
  std::vector<int32_t> initialUniforms;  // The words of Bindings::uniforms, as initializers set them.
  int reservedLocations = 0;             // The source gives no uniform a later one, be it active or not.
  bool broadcastsColor = false;          // It writes gl_FragColor, which goes to every colour attachment.
};

// One parsed stage.
class Shader {
 public:
  // A fault in the source does not throw: see isValid(). With `highestVersion` 100, GLSL ES 3.00 is one. From
  // 330 on, it admits desktop GLSL up to that version too, and a source that names none is in 1.10.
  // A cache serves the programs that are made of the shader too, and must outlast them.
  Shader(Stage stage, std::string source, int highestVersion = 300, const Cache* cache = nullptr);

  bool isValid() const;
  const std::string& log() const;

 private:
  friend class Program;
  std::shared_ptr<const struct Parse> parse_;
  const Cache* cache_;
  std::string key_;
};

struct OutputLocation {
  int location = 0, index = 0;
};

struct LinkOptions {
  std::map<std::string, int> attributeLocations;  // For those that have none in the source.
  std::vector<std::string> captured;
  std::map<std::string, OutputLocation> outputLocations;  // Likewise.
  bool optimizesAtOnce = false;  // Otherwise the code is optimized once it has run for a while.
};

enum class Swizzle : uint8_t { Red, Green, Blue, Alpha, Zero, One };

struct SamplerBinding {
  const Texture* texture = nullptr;  // Without one, reads give (0, 0, 0, 1).
  Sampling sampling;
  Compare compare = Compare::LessEqual;
  std::array<Swizzle, 4> swizzle{Swizzle::Red, Swizzle::Green, Swizzle::Blue, Swizzle::Alpha};
  bool clampsReference = true;  // See ShadowSampler.
  int bufferTexels = 0;         // For a samplerBuffer, whose texture's last row may not be full.
  glm::vec4 borderColor{0};     // See Sampler.
};

// What one draw gives a program. All that these refer to must last until the frame has been rendered.
struct Bindings {
  std::span<const std::byte> uniforms;
  std::span<const std::span<const std::byte>> blocks;  // What lies past the end of one reads as zero.
  std::span<const SamplerBinding> samplers;
  DepthRange depthRange;
};

// Any thread may use one, and several at once. Machine code is made when a draw first needs it.
class Program {
 public:
  // Throws an Error whose message is the linker's log.
  Program(const Shader& vertex, const Shader& fragment, const LinkOptions& options = {});
  // Desktop GLSL needs only a vertex shader, and each stage may have several.
  explicit Program(std::span<const Shader> shaders, const LinkOptions& options = {});
  ~Program();

  const Interface& interface() const;

  // For Frame::record. The program must last until the frame has been rendered.
  BoundShader bind(Frame& frame, const Bindings& bindings) const;

 private:
  struct Linked;
  std::unique_ptr<Linked> linked_;
};

}  // namespace rastrum::glsl
