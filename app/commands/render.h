// rastrum render: pictures and data into files, with no display. docs/scripting.md is the guide.
#pragma once

#include "app/formats/picture.h"
#include "app/options.h"
#include "scene/labels.h"

namespace rastrum {

struct Shard {
  int index = 0, count = 1;  // The index is from 0 here, and from 1 on the command line.
};

struct RenderOptions {
  PictureOptions picture;
  bool sizeIsGiven = false;
  std::vector<std::filesystem::path> models;  // Files and folders. With none, the subject is a lesson.
  bool together = false;                      // All are one scene.

  // Names, which may hold {model} and {frame}. An empty one is not wanted.
  std::string color, depth, normals, ids, baseColor, triangles, barycentrics, cameraOut, reference,
      difference;
  IdKind idKind = IdKind::Node;
  std::optional<double> depthScale;  // For a PNG of 16 bits.
  std::optional<PictureFormat> format;
  int quality = EncoderOptions{}.quality;
  double referenceThreshold = 0;

  std::filesystem::path cameraIn;
  std::optional<int> turntable, frames;
  std::optional<double> fps;

  bool skipExisting = false;
  Shard shard;
};

void runRender(const RenderOptions& options);

}  // namespace rastrum
