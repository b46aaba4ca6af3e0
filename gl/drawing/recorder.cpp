#include "gl/drawing/recorder.h"

#include <cstdlib>
#include <utility>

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
  ~ResetAtExit() { pass->reset(); }
  const std::unique_ptr<PendingPass>& pass;
};

}  // namespace

Recorder::Recorder()
    : scratch_(std::make_unique<DrawResources>()),
      pass_(std::make_unique<PendingPass>()),
      owing_(std::make_unique<PendingPass>()),
      running_(std::make_unique<PendingPass>()) {}
Recorder::~Recorder() = default;

PendingPass& Recorder::passFor(const DrawTargets& targets, const AttachmentAccess& access) {
  releaseIfDone();
  if (pass_->targets() != targets || pass_->conflictsWith(access) || pass_->isFull()) {
    if (!pass_->isEmpty()) submit();
    pass_->reset();
    pass_->begin(targets);
  }
  return *pass_;
}

void Recorder::submit() {
  if (pass_->isEmpty()) return pass_->reset();
  // Other contexts could not tell what to wait for.
  if (isShared_ || renderer().threads().size() == 1) return finish();
  const ResetAtExit reset{pass_};
  storeWhatIsOwed();
  pass_->close();
  background_.start([&pass = *pass_, &renderer = *renderer_] { pass.run(renderer); });
  std::swap(pass_, running_);
  isRunning_ = true;
}

void Recorder::wait() {
  if (!std::exchange(isRunning_, false)) return;
  const ResetAtExit reset{running_};
  background_.wait();
}

// While a pass holds a buffer or a texture, a write to that makes a new version of it.
void Recorder::releaseIfDone() {
  if (isRunning_ && background_.isDone()) wait();
}

void Recorder::waitFor(const ImageStorage& storage) {
  if (running_->hasTarget(storage) || running_->resources().holds(&storage)) wait();
}

void Recorder::storeWhatIsOwed() {
  wait();
  lastTransient_ = nullptr;
  const ResetAtExit reset{owing_};
  if (!owing_->isEmpty()) owing_->run(renderer());
}

void Recorder::finish() {
  const ResetAtExit reset{pass_};
  storeWhatIsOwed();
  if (!pass_->isEmpty()) pass_->run(renderer());
}

void Recorder::runOwingStores(const Resolve& resolve) {
  const ResetAtExit reset{pass_};
  storeWhatIsOwed();
  const AttachmentSet transient = isShared_ ? 0 : pass_->transient(resolve),
                      unstored = std::exchange(wasTransientCleared_, false) ? transient : 0;
  pass_->run(renderer(), resolve, unstored);
  if (transient != 0) lastTransient_ = imageAt(pass_->targets(), std::countr_zero(transient)).storage.get();
  if (unstored == 0) return;
  pass_->keepOnly(unstored);
  std::swap(pass_, owing_);
}

void Recorder::flush() {
  wait();
  pass_->isEmpty() ? pass_->reset() : runOwingStores({});
}

void Recorder::beginSharing() {
  isShared_ = true;
  storeWhatIsOwed();
}

void Recorder::finishDrawingInto(const ImageStorage& storage) {
  running_->hasTarget(storage) ? wait() : releaseIfDone();
  if (pass_->hasTarget(storage)) flush();
  if (owing_->hasTarget(storage) || &storage == lastTransient_) storeWhatIsOwed();
}

void Recorder::finishUsing(const ImageStorage& storage) {
  waitFor(storage);
  finishDrawingInto(storage);
  if (pass_->resources().holds(&storage) || owing_->resources().holds(&storage)) finish();
}

void Recorder::finishCounting(const OcclusionQuery& query) {
  if (running_->resources().holds(&query)) wait();
  if (pass_->resources().holds(&query)) finish();
}

void Recorder::invalidate(const Image& image, Aspect aspect, int layers) {
  if (!image) return;
  pass_->invalidate(image, aspect, layers);
  if (pass_->mayRead(*image.storage)) return;
  wasTransientCleared_ |= image.storage.get() == lastTransient_;
  owing_->invalidate(image, aspect, layers);
  if (owing_->isEmpty()) owing_->reset();
}

bool Recorder::finishWithResolve(const Image& multisampled, const Image& resolved) {
  const DrawTargets& targets = pass_->targets();
  const int point = int(std::ranges::find(targets.color, multisampled) - targets.color.begin());
  if (point == kMaxColorAttachments || targets.layers > 1 || !pass_->changes(point) ||
      multisampled.size != targets.size || resolved.size != targets.size ||
      pass_->resources().holds(resolved.storage.get()))
    return false;
  runOwingStores({point, resolved});
  return true;
}

void Recorder::resolve(const Image& multisampled, const Image& resolved, Aspect aspect) {
  if (aspect == Aspect::Color && finishWithResolve(multisampled, resolved)) return;
  finishDrawingInto(*multisampled.storage);
  finishUsing(*resolved.storage);
  RenderPass pass{.samples = multisampled.samples};
  const auto describe = [&](auto& attachment) {
    attachment = {.target = multisampled.target(aspect),
                  .load = Load::Keep,
                  .store = Store::Discard,
                  .resolve = resolved.target(aspect)};
  };
  aspect == Aspect::Color   ? describe(pass.color[0])
  : aspect == Aspect::Depth ? describe(pass.depth)
                            : describe(pass.stencil);
  renderer().render(pass, [](Frame&) {});
}

ThreadPool* Recorder::startedThreads() {
  releaseIfDone();
  return renderer_ && !isRunning_ ? &renderer_->threads() : nullptr;
}

Renderer& Recorder::renderer() {
  wait();
  if (!renderer_) renderer_ = std::make_unique<Renderer>(optionsFromEnvironment());
  return *renderer_;
}

}  // namespace rastrum::gl
