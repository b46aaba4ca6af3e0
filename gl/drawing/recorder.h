// Draws and clears are recorded, and run as one pass only when something needs their result. When the program
// turns to other targets or calls glFlush, the pass runs in the background while the next is recorded.
//
// Most programs clear depth before each frame and never look at it afterwards, but few say so. Once one has
// been seen to do that, the pass leaves depth unstored, and is kept. If the next thing is not that clear
// after all, it runs again to store what it owes. The same goes for stencil, and for samples that were
// resolved.
#pragma once

#include <memory>

#include "gl/drawing/background_job.h"
#include "gl/images/image.h"
#include "raster/renderer.h"

namespace rastrum::gl {

struct AttachmentAccess;
struct DrawTargets;
class DrawResources;
class PendingPass;
struct Resolve;

class Recorder {
 public:
  Recorder();
  ~Recorder();

  // The pass that such a command can join. What is recorded is submitted first if it has other targets, holds
  // too much, or must come before.
  PendingPass& passFor(const DrawTargets& targets, const AttachmentAccess& access);

  // Starts to run all that has been recorded.
  void submit();
  // Runs it, so that no draw reads or writes any image afterwards.
  void finish();
  // Runs it as far as the program can tell: stores may still be owed.
  void flush();
  // Another context can reach these images, and knows nothing of what is owed to them.
  void beginSharing();

  // Runs it if it draws into these texels: before they are read or changed in any other way.
  void finishDrawingInto(const ImageStorage& storage);
  // Runs it if it reads them, too.
  void finishUsing(const ImageStorage& storage);

  // Only for a pass in the background that uses them, before more than their texels is looked at.
  void waitFor(const ImageStorage& storage);

  // Runs it if it adds to this query.
  void finishCounting(const OcclusionQuery& query);

  // What this image holds is no longer needed: after a swap, or glInvalidateFramebuffer. Call it before
  // finish().
  void invalidate(const Image& image, Aspect aspect, int layers = 1);

  // Gives `resolved`, which is of the same size, the mean of the samples. If they are yet to be drawn, that
  // is the pass's own resolve.
  void resolve(const Image& multisampled, const Image& resolved, Aspect aspect = Aspect::Color);

  // Made at its first use, so that a process may fork before that. RASTRUM_THREADS and RASTRUM_SIMD set it
  // up.
  Renderer& renderer();
  // Null until then, and while a pass has them.
  ThreadPool* startedThreads();

  // For a draw that is run at once, and not recorded.
  DrawResources& scratch() { return *scratch_; }

 private:
  bool finishWithResolve(const Image& multisampled, const Image& resolved);
  void runOwingStores(const Resolve& resolve);
  void storeWhatIsOwed();
  void wait();
  void releaseIfDone();

  std::unique_ptr<DrawResources> scratch_;
  std::unique_ptr<PendingPass> pass_, owing_, running_;
  std::unique_ptr<Renderer> renderer_;

  const ImageStorage* lastTransient_ = nullptr;  // Of the last pass, until something may have read it.
  bool wasTransientCleared_ = false, isShared_ = false, isRunning_ = false;

  BackgroundJob background_;  // Last, so that it ends first.
};

}  // namespace rastrum::gl
