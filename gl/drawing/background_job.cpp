#include "gl/drawing/background_job.h"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <exception>
#include <utility>

#include "gl/core/floating_point_mode.h"

namespace rastrum::gl {

struct BackgroundJob::Shared {
  enum class State : uint32_t { Done, Waiting, Running, Stopping };

  void runIfWaiting() {
    State expected = State::Waiting;
    if (!state.compare_exchange_strong(expected, State::Running)) return;
    try {
      const DefaultFloatingPointMode mode;
      job();
    } catch (...) {
      failure = std::current_exception();
    }
    enter(State::Done);
  }

  void finish() {
    runIfWaiting();
    state.wait(State::Running);
  }

  // Many programs want the result almost at once. They then run the job themselves, and no thread need sleep
  // or be woken for it.
  void serve() {
    constexpr std::chrono::microseconds kGrace{200};
    for (State seen = state; seen != State::Stopping; seen = state) {
      if (seen != State::Waiting) {
        state.wait(seen);
        continue;
      }
      const uint32_t number = started;
      std::this_thread::sleep_for(kGrace);
      if (number == started) runIfWaiting();
    }
  }

  void enter(State next) {
    state = next;
    state.notify_all();
  }

  std::atomic<State> state = State::Done;
  std::atomic<uint32_t> started = 0;
  std::function<void()> job;
  std::exception_ptr failure;
};

namespace {

// A thread's own variables are destroyed before any of the statics that a job may use.
struct LastJob {
  ~LastJob() { finish(); }
  void finish() const {
    if (const auto alive = shared.lock()) alive->finish();
  }

  std::weak_ptr<BackgroundJob::Shared> shared;
};

// Null before this thread's first job, and once the thread is ending.
constinit thread_local LastJob* lastJob = nullptr;

}  // namespace

BackgroundJob::BackgroundJob() : shared_(std::make_shared<Shared>()) {}

BackgroundJob::~BackgroundJob() {
  shared_->finish();
  shared_->enter(Shared::State::Stopping);
  if (thread_.joinable()) thread_.join();
}

void BackgroundJob::start(std::function<void()> job) {
  [[maybe_unused]] static const int registered = pthread_atfork(
      [] {
        if (lastJob != nullptr) lastJob->finish();
      },
      nullptr, nullptr);
  thread_local struct Owner : LastJob {
    Owner() { lastJob = this; }
    ~Owner() { lastJob = nullptr; }
  } owner;

  if (!thread_.joinable()) thread_ = std::thread([shared = shared_] { shared->serve(); });
  shared_->job = std::move(job);
  ++shared_->started;
  shared_->enter(Shared::State::Waiting);
  if (lastJob == nullptr) return shared_->finish();
  lastJob->shared = shared_;
}

bool BackgroundJob::isDone() const { return shared_->state == Shared::State::Done; }

void BackgroundJob::wait() {
  shared_->finish();
  if (shared_->failure) std::rethrow_exception(std::exchange(shared_->failure, nullptr));
}

}  // namespace rastrum::gl
