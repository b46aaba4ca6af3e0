// A Program whose draws can be stepped through, line by line: see raster/shader_trace.h.
#pragma once

#include "glsl/program.h"
#include "raster/error.h"

namespace rastrum::glsl {

struct Source {
  Stage stage = Stage::Vertex;
  std::string text;
  std::string name;  // Of its file, if it has one.
  // Whole lines that are compiled with the text, but never shown. A prologue has the #version.
  std::string prologue, epilogue;
};

// Its message is the compiler's or the linker's log.
class SourceError : public Error {
 public:
  static constexpr int kLinking = -1;

  SourceError(int source, std::string_view log) : Error("{}", log), source(source) {}

  int source;  // Which of the sources has the fault.
};

// What becomes of the inputs and uniforms that a shader reads, but that none of its results depends on.
enum class UnusedInputs : uint8_t {
  Dropped,  // As in OpenGL. The interface is that of a Program.
  Kept,     // Every variable can then be seen with its true value.
};

// As Program. It draws with the same code, and is compiled again with probes only when a trace asks.
class DebuggableProgram {
 public:
  // Throws a SourceError.
  explicit DebuggableProgram(std::span<const Source> sources, const LinkOptions& options = {},
                             int highestVersion = 330, UnusedInputs unused = UnusedInputs::Dropped);
  ~DebuggableProgram();

  const Interface& interface() const;
  BoundShader bind(Frame& frame, const Bindings& bindings) const;

 private:
  class Builds;
  std::unique_ptr<Builds> builds_;
};

}  // namespace rastrum::glsl
