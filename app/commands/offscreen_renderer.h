#pragma once

#include "app/subject/subject.h"

namespace rastrum {

// What a command without a window starts from: a renderer, its target and the loaded subject.
struct OffscreenRenderer {
  // Prints the subject's warnings. A wrong `output` is refused here, before the work; it may be empty.
  OffscreenRenderer(const PictureOptions& options, std::filesystem::path output);

  void draw() { drawSubject(*subject, renderer, target); }
  // Writes the last picture to the output, which uses it up.
  void save();

  std::filesystem::path output;
  Renderer renderer;
  Framebuffer target;
  std::unique_ptr<Subject> subject;
};

}  // namespace rastrum
