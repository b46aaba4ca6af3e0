#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace rastrum {

constexpr int kMaxThreads = 1024;

// The cores that this process may use: its affinity mask, cut down to its container's CPU quota.
int availableCores();

// Runs loops on several threads, the caller's among them. Idle workers spin briefly, then sleep.
class ThreadPool {
 public:
  // 0 threads means availableCores().
  explicit ThreadPool(int threads = 0);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  int size() const { return int(workers_.size()) + 1; }

  // Calls body(item, thread) for each item below `count`, with `thread` below size(). Each thread takes its
  // items in rising order. If items throw, the exception of the lowest one reaches the caller.
  // A pool runs one loop at a time: `body` must not start another on it.
  // While plenty are left, a thread takes up to `streak` items in a row, for items that share data.
  template <class Body>
  void forEach(size_t count, const Body& body, int streak = 1) {
    run(count, streak, &body, [](const void* context, size_t item, int thread) {
      (*static_cast<const Body*>(context))(item, thread);
    });
  }

 private:
  using Call = void (*)(const void* context, size_t item, int thread);

  void run(size_t count, int streak, const void* context, Call call);
  void takeItems(int thread);
  void runItem(size_t item, int thread);
  void serve(int thread);
  void stopWorkers();

  const void* context_ = nullptr;
  Call call_ = nullptr;
  size_t count_ = 0;
  int streak_ = 1;

  // Each counter has a cache line of its own, since different threads poll and change them.
  alignas(64) std::atomic<int64_t> unclaimed_ = 0;
  alignas(64) std::atomic<uint32_t> unfinished_ = 0;
  alignas(64) std::atomic<uint32_t> loopNumber_ = 0;
  std::atomic<bool> stopping_ = false;

  std::mutex failureMutex_;
  std::exception_ptr failure_;
  std::atomic<size_t> failedItem_ = SIZE_MAX;

  std::vector<std::thread> workers_;
};

}  // namespace rastrum
