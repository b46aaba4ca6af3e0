#include "python/native/renderer_lease.h"

#include <pthread.h>
#include <unistd.h>

namespace rastrum::python {
namespace {

struct RendererPool {
  std::shared_mutex inUse;
  std::mutex mutex;
  std::vector<std::unique_ptr<SceneRenderer>> idle;
};

// Never destroyed: other threads may be drawing as the process ends, and a child of fork() has none of the
// threads that its renderers would wait for.
RendererPool* pool = new RendererPool;
RendererOptions rendererOptions;

}  // namespace

// As Python exits, it ends a daemon thread that asks for the GIL by unwinding it, which from a destructor
// would abort the process. Such a thread waits for the end here instead.
WithoutGil::~WithoutGil() {
  try {
    PyEval_RestoreThread(thread_);
  } catch (...) {
    for (;;) pause();
  }
}

RendererLease::RendererLease() : inUse_(pool->inUse) {
  const std::scoped_lock lock(pool->mutex);
  if (pool->idle.empty()) pool->idle.push_back(std::make_unique<SceneRenderer>(rendererOptions));
  renderer_ = std::move(pool->idle.back());
  pool->idle.pop_back();
}

RendererLease::~RendererLease() {
  const std::scoped_lock lock(pool->mutex);
  pool->idle.push_back(std::move(renderer_));
}

void RendererLease::setThreads(int threads) {
  auto renderer = std::make_unique<SceneRenderer>(RendererOptions{threads});
  const std::scoped_lock noLease(pool->inUse);
  rendererOptions.threads = threads;
  pool->idle.clear();
  pool->idle.push_back(std::move(renderer));
}

// A fork waits until no lease is out, so the child finds no lock taken and nothing half prepared.
void RendererLease::surviveForks() {
  pthread_atfork([] { pool->inUse.lock(); }, [] { pool->inUse.unlock(); }, [] { pool = new RendererPool; });
}

}  // namespace rastrum::python
