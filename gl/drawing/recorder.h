// Draws and clears are recorded, and run as one pass only when something needs their result.
#pragma once

#include <memory>

#include "gl/images/image.h"
#include "raster/renderer.h"

namespace rastrum::gl {

struct AttachmentAccess;
struct DrawTargets;
class DrawResources;
class PendingPass;

class Recorder {
 public:
  Recorder();
  ~Recorder();

  // The pass that such a command can join. What is recorded is run first if it has other targets, holds too
  // much, or must come before.
  PendingPass& passFor(const DrawTargets& targets, const AttachmentAccess& access);

  // Runs all that has been recorded.
  void finish();
  // Runs it if it draws into these texels: before they are read or changed in any other way.
  void finishDrawingInto(const ImageStorage& storage);

  // Runs it if it adds to this query.
  void finishCounting(const OcclusionQuery& query);

  // What this image holds is no longer needed: after a swap, or glInvalidateFramebuffer. Call it before
  // finish().
  void invalidate(const Image& image, Aspect aspect);

  // If what is recorded draws all of `multisampled`, runs it with `resolved` as that attachment's resolve,
  // and returns true.
  bool finishWithResolve(const Image& multisampled, const Image& resolved);

  // Made at its first use, so that a process may fork before that. RASTRUM_THREADS and RASTRUM_SIMD set it
  // up.
  Renderer& renderer();

  // For a draw that is run at once, and not recorded.
  DrawResources& scratch() { return *scratch_; }

 private:
  std::unique_ptr<DrawResources> scratch_;
  std::unique_ptr<PendingPass> pass_;
  std::unique_ptr<Renderer> renderer_;
};

}  // namespace rastrum::gl
