// The options that the commands share. docs/cli.md describes them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "raster/renderer.h"
#include "scene/framing.h"
#include "scene/render_settings.h"

namespace rastrum {

// What to draw: a model or a capture or, without either, a lesson.
struct SubjectOptions {
  std::filesystem::path model;
  std::vector<std::filesystem::path> furtherModels;  // In one scene with it.
  std::filesystem::path sky;
  std::optional<double> seconds;

  // For a model. The strings are an index or a name, which only the loaded file can tell apart.
  std::vector<std::filesystem::path> assetRoots;
  std::optional<std::string> scene, animation, variant, storedCamera;
  RenderSettings settings;
  std::optional<glm::dvec3> up;  // By default, the habit of the model's format.
  CameraOptions camera;
  bool strict = false;  // A warning fails the model.

  // For a capture, which otherwise keeps its own size.
  bool fillsPicture = false;

  // GLSL in place of a model's or a lesson's shading, or else alone.
  std::filesystem::path shader;

  // For a lesson. The switches and the texture are for a shader too.
  std::string lesson = "reflection";  // Empty for a shader alone.
  std::filesystem::path starter;      // A folder for its shaders in GLSL.
  std::vector<std::string> switches;  // Each is NAME=VALUE.
  std::filesystem::path texture;
};

// What to draw, and how.
struct PictureOptions {
  SubjectOptions subject;
  glm::ivec2 size{1920, 1080};
  int samples = 4;
  RendererOptions renderer;
};

}  // namespace rastrum
