// What a render command asks for, checked as far as it can be before any model is drawn.
#pragma once

#include "app/batch/name_pattern.h"
#include "app/batch/sources.h"
#include "app/commands/render.h"
#include "app/io/input_set.h"
#include "scene/calibration.h"
#include "scene/surface_images.h"

namespace rastrum {

constexpr int kMaxFrames = 1'000'000;

struct Output {
  enum class Content : uint8_t { Color, Difference, Surfaces, Camera, IdTable };

  // One output that takes every frame in order: a WebP, a GIF, or pictures on standard output.
  bool isAnimation() const { return content == Content::Color && !isPerFrame; }

  Content content;
  NamePattern name;
  bool isPerFrame;               // Or else there is one for each model.
  SurfaceAttachment surfaces{};  // Which of them.
};

// One file of one model.
struct OutputFile {
  const Output* output;
  std::filesystem::path path;
};

class Job {
 public:
  explicit Job(const RenderOptions& options);

  const RenderOptions& options;
  UnreadFormats unreadFormats;
  std::vector<Source> sources;
  std::vector<Calibration> cameras;
  std::vector<Output> outputs;
  NamePattern reference;
  EncoderOptions encoding;  // Of colour.
  InputSet inputs;

  // Unknown if it depends on the length of each model's animation.
  std::optional<int> frameCount;

  glm::ivec2 pictureSize(int frame) const;
  std::filesystem::path nameOf(const NamePattern& pattern, size_t source, int frame) const;

  // Whether any part of a model falls to this shard.
  bool sharesIn(size_t source) const;

  // The files that this run has to write for a frame. Those that serve a whole model go with frame 0. Under
  // --skip-existing the answer shrinks as another job writes them.
  std::vector<OutputFile> filesDue(size_t source, int frame) const;

  // Writing a file removes what a killed job left of it. This does so for a model's files that are skipped.
  void tidySkippedFiles(size_t source, int frames) const;

 private:
  std::vector<OutputFile> filesInShard(size_t source, int frame) const;
  bool skips(const OutputFile& file) const;
  void chooseFrames();
  void chooseOutputs();
  void addSurfaceOutputs();
  void addOutput(Output::Content content, const NamePattern& name);
  void checkNames();
  void addTexturesOfAllModels();

  bool shardsByModel_ = false;
};

}  // namespace rastrum
