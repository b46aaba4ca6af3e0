// A user's pair of shader files, compiled, with a value for each uniform. It can be read again at any time.
#pragma once

#include <map>

#include "app/glsl/shader_files.h"
#include "app/glsl/uniform_setting.h"
#include "raster/renderer.h"

namespace rastrum {

struct ShaderFault {
  static constexpr int kNoFile = -1;

  int file = kNoFile;  // In ShaderFiles::sources.
  int line = 0;        // From 1, if it has one.
  std::string message;
  std::string text;  // As a compiler prints it, with the file and the line.
};

class LiveShader {
 public:
  // What a shader takes the place of in a lesson. Its attributes then go by their locations.
  struct Original {
    const Starter* starter;
    std::vector<std::string_view> members;
  };

  // Throws if the files have a fault.
  LiveShader(const std::filesystem::path& file, Renderer& renderer, std::optional<Original> original = {});

  // If there are faults, the last good program stays.
  void reload(Renderer& renderer);
  void keepSettingsOf(std::span<const UniformSetting> earlier);
  // Takes a uniform's value, or the image file of a sampler2D. False if there is no such uniform.
  bool set(std::string_view name, std::string_view text, std::vector<std::filesystem::path>& filesRead);

  const glsl::Interface& interface() const { return program_->interface(); }
  // For each of Geometry::attributes. Empty in a lesson.
  std::span<const VertexData> vertexData() const { return vertexData_; }
  bool reads(ProvidedUniform::Source source) const;

  BoundShader bind(Frame& frame, const DrawValues& values) const;

  ShaderPaths paths;
  std::optional<Original> original;
  bool flipsImages = false;          // So that v = 0 is their bottom row, as it is the picture's.
  std::optional<ShaderFiles> files;  // As last read, be they good or not.
  std::vector<ShaderFault> faults;
  std::vector<UniformSetting> settings;

 private:
  void compile(Renderer& renderer);
  glsl::SamplerBinding samplerFor(const glsl::Uniform& uniform, const DrawValues& values) const;

  std::unique_ptr<GlslProgram> program_;
  std::vector<VertexData> vertexData_;
  std::map<std::string, Texture2D, std::less<>> images_;  // By their samplers' names.
  // They outlast a version of the shader that does not use them.
  std::map<std::string, std::pair<glsl::Type, glm::mat4>> setValues_;
};

// All that a subject has of them.
struct LiveShaders {
  // Each is NAME=VALUE. An error lists the names that there are.
  void set(std::span<const std::string> assignments, std::vector<std::filesystem::path>& filesRead);
  bool reads(ProvidedUniform::Source source) const;
  std::vector<std::filesystem::path> paths() const;

  std::vector<LiveShader> all;
  Pointer pointer;
};

}  // namespace rastrum
