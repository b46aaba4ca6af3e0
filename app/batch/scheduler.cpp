#include "app/batch/scheduler.h"

#include <algorithm>

#include "app/batch/frame_renderer.h"

namespace rastrum {
namespace {

class Scheduler {
 public:
  Scheduler(const Job& job, Report& report);

  void run();

 private:
  // What a worker keeps between frames.
  struct Worker {
    std::shared_ptr<ModelTask> task;
    std::unique_ptr<Subject> copy;
  };

  bool hasWork(size_t source) const;
  int workerCount(int threads) const;
  void work(int threads);
  std::shared_ptr<ModelTask> load(size_t source, Renderer& renderer);
  SubjectOptions optionsFor(size_t source);
  void keepLighting(const Subject& subject);
  void drawFrame(FrameRenderer& frameRenderer, Worker& worker, int frame);
  template <class Action>
  bool attempt(size_t source, const Action& action);

  const Job& job_;
  Report& report_;
  std::vector<size_t> sources_;
  int workers_ = 1;

  std::mutex mutex_;
  std::condition_variable loadEnded_;
  size_t sourcesClaimed_ = 0;
  int loading_ = 0;
  RenderSettings settings_ = job_.options.picture.subject.settings;
  std::vector<std::shared_ptr<ModelTask>> open_;  // Each has frames that nobody has claimed.
};

Scheduler::Scheduler(const Job& job, Report& report) : job_(job), report_(report) {
  for (size_t source = 0; source < job.sources.size(); ++source) {
    if (!job.sharesIn(source)) continue;
    if (hasWork(source)) {
      sources_.push_back(source);
    } else {
      job.tidySkippedFiles(source, *job.frameCount);
      report.advance(1, 0);
    }
  }
}

bool Scheduler::hasWork(size_t source) const {
  for (int frame = 0; frame < job_.frameCount.value_or(0); ++frame)
    if (!job_.filesDue(source, frame).empty()) return true;
  return !job_.frameCount;
}

// Whole frames keep cores busier than parts of one do, but very large ones would not fit side by side.
int Scheduler::workerCount(int threads) const {
  constexpr size_t kMostPixelsAtOnce = size_t{1} << 27;
  const glm::ivec2 size = job_.pictureSize(0);
  const size_t pictures = sources_.size() * job_.frameCount.value_or(kMaxFrames);
  return int(std::clamp<size_t>(std::min(pictures, kMostPixelsAtOnce / size.x / size.y), 1, threads));
}

void Scheduler::run() {
  const RendererOptions& options = job_.options.picture.renderer;
  const int threads = options.threads > 0 ? options.threads : availableCores();
  workers_ = workerCount(threads);
  if (sources_.size() == 1 && workers_ > 1) {
    // There is nothing to overlap this load with, so it gets every core.
    Renderer renderer(options);
    if (auto task = load(sources_[sourcesClaimed_++], renderer)) open_.push_back(std::move(task));
  }
  ThreadPool(workers_).forEach(workers_, [&](size_t index, int) { work((threads + int(index)) / workers_); });
}

void Scheduler::work(int threads) {
  FrameRenderer frameRenderer({threads, job_.options.picture.renderer.simd}, report_);
  Worker worker;
  for (;;) {
    std::unique_lock lock(mutex_);
    if (worker.task && worker.task->framesClaimed == worker.task->frames.size()) {
      lock.unlock();
      worker = {};
      continue;
    }
    if (!worker.task && !open_.empty()) worker.task = open_.front();

    if (worker.task) {
      const int frame = worker.task->frames[worker.task->framesClaimed++];
      if (worker.task->framesClaimed == worker.task->frames.size()) std::erase(open_, worker.task);
      lock.unlock();
      drawFrame(frameRenderer, worker, frame);
    } else if (sourcesClaimed_ < sources_.size()) {
      const size_t source = sources_[sourcesClaimed_++];
      ++loading_;
      lock.unlock();
      worker.task = load(source, frameRenderer.renderer);
      lock.lock();
      if (worker.task) open_.push_back(worker.task);
      --loading_;
      loadEnded_.notify_all();
    } else if (loading_ > 0) {
      loadEnded_.wait(lock);
    } else {
      return;
    }
  }
}

template <class Action>
bool Scheduler::attempt(size_t source, const Action& action) {
  try {
    action();
    return true;
  } catch (const std::bad_alloc&) {
    report_.fail(source, fmt::format("{}: out of memory", job_.sources[source].name));
  } catch (const std::exception& fault) {
    report_.fail(source, fault.what());
  }
  return false;
}

SubjectOptions Scheduler::optionsFor(size_t source) {
  SubjectOptions options = job_.options.picture.subject;
  options.model = job_.sources[source].model;
  options.furtherModels = job_.sources[source].furtherModels;
  const std::lock_guard lock(mutex_);
  options.settings = settings_;
  return options;
}

// The sky and its light take longer to prepare than a small model does, and are the same for all.
void Scheduler::keepLighting(const Subject& subject) {
  const auto* model = dynamic_cast<const ModelSubject*>(&subject);
  if (!model) return;
  const std::lock_guard lock(mutex_);
  settings_.sky = model->settings().sky;
  settings_.environment = model->settings().environment;
}

// Null if there is nothing to draw.
std::shared_ptr<ModelTask> Scheduler::load(size_t source, Renderer& renderer) {
  std::shared_ptr<ModelTask> task;
  const bool loaded = attempt(source, [&] {
    task = std::make_shared<ModelTask>(job_, source, optionsFor(source), renderer);
    keepLighting(*task->subject);
    for (const std::string& warning : task->subject->warnings) report_.warn(warning);
    job_.tidySkippedFiles(source, task->sequence.frameCount());
    task->writeTables(renderer.threads());
  });
  if (loaded && !task->frames.empty()) return task;
  report_.advance(1, 0);
  return nullptr;
}

void Scheduler::drawFrame(FrameRenderer& frameRenderer, Worker& worker, int frame) {
  ModelTask& task = *worker.task;
  const bool drawn = attempt(task.source, [&] {
    const bool isShared = workers_ > 1 && task.frames.size() > 1;
    if (isShared && !worker.copy) worker.copy = task.copySubject(frameRenderer.renderer);
    frameRenderer.renderFrame(task, isShared ? *worker.copy : *task.subject, frame);
  });
  size_t framesEnded = 1;
  if (!drawn) {
    if (task.animation) task.animation->abandon();
    const std::lock_guard lock(mutex_);
    framesEnded += task.frames.size() - std::exchange(task.framesClaimed, task.frames.size());
    std::erase(open_, worker.task);
  }
  report_.advance(double(framesEnded) / double(task.frames.size()), drawn);
}

}  // namespace

void runJob(const Job& job, Report& report) { Scheduler(job, report).run(); }

}  // namespace rastrum
