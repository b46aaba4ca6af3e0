#include "raster/thread_pool.h"

#if defined(__linux__)
#include <sched.h>
#endif

#include <algorithm>
#include <chrono>

#include <system_error>
#include <utility>

#include "raster/error.h"
#include "raster/schedule/cpu_quota.h"

namespace rastrum {
namespace {

// Long enough to bridge the gap between two stages or two frames; waking a sleeper costs about 50 us.
constexpr std::chrono::microseconds kSpinTime{300};

// Returns the first value of `counter` that satisfies `wanted`.
template <class Predicate>
uint32_t spinThenSleep(const std::atomic<uint32_t>& counter, Predicate wanted) {
  const auto sleepAt = std::chrono::steady_clock::now() + kSpinTime;
  for (;;) {
    const uint32_t value = counter.load(std::memory_order_acquire);
    if (wanted(value)) return value;
    if (std::chrono::steady_clock::now() < sleepAt)
      std::this_thread::yield();
    else
      counter.wait(value);
  }
}

}  // namespace

int availableCores() {
#if defined(__linux__)
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return std::min(CPU_COUNT(&allowed), quotaInCores("/proc/self/cgroup", "/sys/fs/cgroup"));
#endif
  return std::clamp(int(std::thread::hardware_concurrency()), 1, kMaxThreads);
}

ThreadPool::ThreadPool(int threads) {
  if (threads < 0 || threads > kMaxThreads)
    throw Error("cannot run {} threads: the limit is {}", threads, kMaxThreads);
  if (threads == 0) threads = availableCores();
  workers_.reserve(threads - 1);
  try {
    for (int thread = 1; thread < threads; ++thread) workers_.emplace_back([this, thread] { serve(thread); });
  } catch (const std::system_error& error) {
    stopWorkers();
    throw Error("cannot start {} threads: {}", threads, error.what());
  }
}

ThreadPool::~ThreadPool() { stopWorkers(); }

void ThreadPool::stopWorkers() {
  stopping_ = true;
  ++loopNumber_;
  loopNumber_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::run(size_t count, int streak, const void* context, Call call) {
  if (count <= 1 || workers_.empty()) {
    for (size_t item = 0; item < count; ++item) call(context, item, 0);
    return;
  }
  context_ = context;
  call_ = call;
  count_ = count;
  streak_ = streak;
  unfinished_ = uint32_t(count);
  unclaimed_ = int64_t(count);
  ++loopNumber_;
  loopNumber_.notify_all();

  // The loop ends when its items are done, so a short one never waits for a worker to wake.
  takeItems(0);
  spinThenSleep(unfinished_, [](uint32_t items) { return items == 0; });

  failedItem_ = SIZE_MAX;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

// A worker that comes late finds the count spent, or joins the next loop. It reads the loop's description
// only while it holds items, and the description cannot change until it has reported them done.
void ThreadPool::takeItems(int thread) {
  uint32_t done = 0;
  for (int64_t wanted = 1, left = unclaimed_--; left > 0; left = unclaimed_.fetch_sub(wanted)) {
    for (const int64_t rest = std::max<int64_t>(left - wanted, 0); left > rest; --left, ++done)
      runItem(count_ - size_t(left), thread);
    // Streaks shorten towards the end, so that all threads finish together.
    wanted = std::clamp<int64_t>(left / (8 * size()), 1, streak_);
  }
  if (done > 0 && unfinished_.fetch_sub(done) == done) unfinished_.notify_one();
}

void ThreadPool::runItem(size_t item, int thread) {
  try {
    if (item < failedItem_) call_(context_, item, thread);
  } catch (...) {
    const std::lock_guard lock(failureMutex_);
    if (item < failedItem_) {
      failedItem_ = item;
      failure_ = std::current_exception();
    }
  }
}

void ThreadPool::serve(int thread) {
  for (uint32_t served = 0;;) {
    served = spinThenSleep(loopNumber_, [served](uint32_t loop) { return loop != served; });
    if (stopping_) return;
    takeItems(thread);
  }
}

}  // namespace rastrum
