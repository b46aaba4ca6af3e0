#include "app/batch/crew.h"

#include <algorithm>

#include "app/batch/easel.h"

namespace rastrum {
namespace {

class Crew {
 public:
  Crew(const Job& job, Report& report);

  void run();

 private:
  // What a worker keeps between frames.
  struct Hands {
    std::shared_ptr<Take> take;
    std::unique_ptr<Subject> copy;
  };

  bool hasWork(size_t source) const;
  int workerCount(int threads) const;
  void work(int threads);
  std::shared_ptr<Take> load(size_t source, Renderer& renderer);
  SubjectOptions optionsFor(size_t source);
  void keepLighting(const Subject& subject);
  void drawFrame(Easel& easel, Hands& hands, int frame);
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
  Look look_ = job_.options.picture.subject.look;
  std::vector<std::shared_ptr<Take>> open_;  // Each has frames that nobody has claimed.
};

Crew::Crew(const Job& job, Report& report) : job_(job), report_(report) {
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

bool Crew::hasWork(size_t source) const {
  for (int frame = 0; frame < job_.frameCount.value_or(0); ++frame)
    if (!job_.filesDue(source, frame).empty()) return true;
  return !job_.frameCount;
}

// Whole frames keep cores busier than parts of one do, but very large ones would not fit side by side.
int Crew::workerCount(int threads) const {
  constexpr size_t kMostPixelsAtOnce = size_t{1} << 27;
  const glm::ivec2 size = job_.pictureSize(0);
  const size_t pictures = sources_.size() * job_.frameCount.value_or(kMaxFrames);
  return int(std::clamp<size_t>(std::min(pictures, kMostPixelsAtOnce / size.x / size.y), 1, threads));
}

void Crew::run() {
  const RendererOptions& options = job_.options.picture.renderer;
  const int threads = options.threads > 0 ? options.threads : availableCores();
  workers_ = workerCount(threads);
  if (sources_.size() == 1 && workers_ > 1) {
    // There is nothing to overlap this load with, so it gets every core.
    Renderer renderer(options);
    if (auto take = load(sources_[sourcesClaimed_++], renderer)) open_.push_back(std::move(take));
  }
  ThreadPool(workers_).forEach(workers_,
                               [&](size_t worker, int) { work((threads + int(worker)) / workers_); });
}

void Crew::work(int threads) {
  Easel easel({threads, job_.options.picture.renderer.simd}, report_);
  Hands hands;
  for (;;) {
    std::unique_lock lock(mutex_);
    if (hands.take && hands.take->framesClaimed == hands.take->frames.size()) {
      lock.unlock();
      hands = {};
      continue;
    }
    if (!hands.take && !open_.empty()) hands.take = open_.front();

    if (hands.take) {
      const int frame = hands.take->frames[hands.take->framesClaimed++];
      if (hands.take->framesClaimed == hands.take->frames.size()) std::erase(open_, hands.take);
      lock.unlock();
      drawFrame(easel, hands, frame);
    } else if (sourcesClaimed_ < sources_.size()) {
      const size_t source = sources_[sourcesClaimed_++];
      ++loading_;
      lock.unlock();
      hands.take = load(source, easel.renderer);
      lock.lock();
      if (hands.take) open_.push_back(hands.take);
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
bool Crew::attempt(size_t source, const Action& action) {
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

SubjectOptions Crew::optionsFor(size_t source) {
  SubjectOptions options = job_.options.picture.subject;
  options.model = job_.sources[source].model;
  const std::lock_guard lock(mutex_);
  options.look = look_;
  return options;
}

// The sky and its light take longer to prepare than a small model does, and are the same for all.
void Crew::keepLighting(const Subject& subject) {
  const auto* model = dynamic_cast<const ModelSubject*>(&subject);
  if (!model) return;
  const std::lock_guard lock(mutex_);
  look_.sky = model->look().sky;
  look_.environment = model->look().environment;
}

// Null if there is nothing to draw.
std::shared_ptr<Take> Crew::load(size_t source, Renderer& renderer) {
  std::shared_ptr<Take> take;
  const bool loaded = attempt(source, [&] {
    take = std::make_shared<Take>(job_, source, optionsFor(source), renderer);
    keepLighting(*take->subject);
    for (const std::string& warning : take->subject->warnings) report_.warn(warning);
    job_.tidySkippedFiles(source, take->sequence.frameCount());
    take->writeTables(renderer.threads());
  });
  if (loaded && !take->frames.empty()) return take;
  report_.advance(1, 0);
  return nullptr;
}

void Crew::drawFrame(Easel& easel, Hands& hands, int frame) {
  Take& take = *hands.take;
  const bool drawn = attempt(take.source, [&] {
    const bool isShared = workers_ > 1 && take.frames.size() > 1;
    if (isShared && !hands.copy) hands.copy = take.copySubject(easel.renderer);
    easel.produce(take, isShared ? *hands.copy : *take.subject, frame);
  });
  size_t framesEnded = 1;
  if (!drawn) {
    if (take.reel) take.reel->abandon();
    const std::lock_guard lock(mutex_);
    framesEnded += take.frames.size() - std::exchange(take.framesClaimed, take.frames.size());
    std::erase(open_, hands.take);
  }
  report_.advance(double(framesEnded) / double(take.frames.size()), drawn);
}

}  // namespace

void runCrew(const Job& job, Report& report) { Crew(job, report).run(); }

}  // namespace rastrum
