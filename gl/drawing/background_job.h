// One job at a time, on a thread of its own, while the program goes on.
#pragma once

#include <functional>
#include <memory>
#include <thread>

namespace rastrum::gl {

// A thread that started a job finishes it before it forks or exits.
class BackgroundJob {
 public:
  BackgroundJob();
  ~BackgroundJob();

  // The last one must have been waited for.
  void start(std::function<void()> job);
  bool isDone() const;
  // Throws what the job threw.
  void wait();

  struct Shared;

 private:
  std::shared_ptr<Shared> shared_;
  std::thread thread_;
};

}  // namespace rastrum::gl
