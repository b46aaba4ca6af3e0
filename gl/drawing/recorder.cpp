#include "gl/drawing/recorder.h"

#include <cstdlib>

#include "gl/drawing/pending_pass.h"

namespace rastrum::gl {
namespace {

// A value that cannot be used is ignored, since the program is not ours to stop.
RendererOptions optionsFromEnvironment() {
  RendererOptions options;
  if (const char* const threads = std::getenv("RASTRUM_THREADS"))
    options.threads = int(std::clamp(std::strtol(threads, nullptr, 10), 0L, long{kMaxThreads}));
  if (const char* const wanted = std::getenv("RASTRUM_SIMD"))
    for (const Simd simd : supportedSimd())
      if (name(simd) == wanted) options.simd = simd;
  return options;
}

// A pass that fails, for lack of memory, is not tried again.
struct ResetAtExit {
  ~ResetAtExit() { pass.reset(); }
  PendingPass& pass;
};

}  // namespace

Recorder::Recorder() : scratch_(std::make_unique<DrawResources>()), pass_(std::make_unique<PendingPass>()) {}
Recorder::~Recorder() = default;

PendingPass& Recorder::passFor(const DrawTargets& targets, const AttachmentAccess& access) {
  if (pass_->targets() != targets || pass_->conflictsWith(access) || pass_->isFull()) {
    finish();
    pass_->begin(targets);
  }
  return *pass_;
}

void Recorder::finish() {
  const ResetAtExit reset{*pass_};
  if (!pass_->isEmpty()) pass_->run(renderer());
}

void Recorder::finishDrawingInto(const ImageStorage& storage) {
  for (int point = 0; point < kPointCount; ++point)
    if (imageAt(pass_->targets(), point).storage.get() == &storage) return finish();
}

void Recorder::finishCounting(const OcclusionQuery& query) {
  if (pass_->resources().holds(&query)) finish();
}

void Recorder::invalidate(const Image& image, Aspect aspect) {
  for (int point = 0; image && point < kPointCount; ++point)
    if (aspectAt(point) == aspect && imageAt(pass_->targets(), point) == image) pass_->invalidate(point);
}

bool Recorder::finishWithResolve(const Image& multisampled, const Image& resolved) {
  const DrawTargets& targets = pass_->targets();
  const int point = int(std::ranges::find(targets.color, multisampled) - targets.color.begin());
  if (point == kMaxColorAttachments || !pass_->changes(point) || multisampled.size != targets.size ||
      resolved.size != targets.size || pass_->resources().holds(resolved.storage.get()))
    return false;
  const ResetAtExit reset{*pass_};
  pass_->run(renderer(), point, resolved);
  return true;
}

Renderer& Recorder::renderer() {
  if (!renderer_) renderer_ = std::make_unique<Renderer>(optionsFromEnvironment());
  return *renderer_;
}

}  // namespace rastrum::gl
