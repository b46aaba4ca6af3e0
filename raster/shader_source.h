// What a Program can tell of the text that it was compiled from. A C++ shader has no such thing.
//
// To be stepped, a shader is compiled again with probes: after each statement it stores the variables that it
// wrote, and then the statement's own result, for the ShaderWatch to read. shader_trace.h makes steps of
// that.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "raster/program.h"

namespace rastrum {

enum class ShaderStage : uint8_t { Vertex, Fragment };

// A scalar, a vector or a matrix. Structs and arrays are taken apart, so its name may be `lights[2].color`.
struct ShaderVariable {
  enum class Scalar : uint8_t { Float, Int, Uint, Bool };

  int scalars() const { return columns * rows; }
  std::string typeName() const;  // As GLSL spells it.
  double numberIn(int32_t word) const;

  std::string name;
  Scalar scalar = Scalar::Float;
  int columns = 1, rows = 1;
};

struct ShaderValue : ShaderVariable {
  std::vector<double> numbers;  // By columns.
};

struct Probe {
  enum class Kind : uint8_t {
    Variable,   // It was written. Each of the others ends a step.
    Entry,      // A function has begun.
    Call,       // A statement is about to call the shader's own functions.
    Statement,  // It has run.
    Branch,     // It holds the condition of an `if` or a loop, or the selector of a switch.
    Return,     // It holds the value, if there is one.
    Discard,
  };
  static constexpr int kGlobal = 0;

  Kind kind = Kind::Variable;
  int line = 0;                       // From 1, or 0 in code that was put around the listing.
  int scope = kGlobal;                // Each function has a number.
  std::string function;               // Its name, which overloads share.
  std::vector<ShaderVariable> parts;  // Their words follow each other.
};

struct ShaderListing {
  std::string name;  // Of its file, if it has one.
  std::string text;
};

// One stage of a draw's shader, with probes.
struct ProbedShader {
  BoundShader shader;
  std::span<const Probe> probes;
  // Inputs and uniforms that no result depends on. The draw has no data for them, so they read as zero.
  std::span<const std::string> unusedInputs;
};

class ShaderSource {
 public:
  virtual const ShaderListing& listing(ShaderStage stage) const = 0;
  virtual std::string attributeName(size_t slot) const = 0;

  // These take a shader of this program, while its frame lasts.
  virtual std::vector<ShaderValue> uniforms(const BoundShader& shader) const = 0;
  // Throws if the probes take the shader past the compiler's limits.
  virtual ProbedShader probed(const BoundShader& shader, ShaderStage stage) const = 0;

 protected:
  ~ShaderSource() = default;
};

}  // namespace rastrum
