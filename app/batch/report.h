// What a batch tells its user: progress on a terminal, faults as they happen, and a summary.
// Any thread may call it.
#pragma once

#include <map>
#include <mutex>

#include "app/batch/job.h"
#include "raster/stopwatch.h"

namespace rastrum {

class Report {
 public:
  explicit Report(const Job& job);

  // `models` is the work that was done, counted in models.
  void advance(double models, int pictures);
  void warn(std::string_view message);
  void differ(std::string_view message);
  // Only a model's first fault counts.
  void fail(size_t source, std::string_view message);

  // Throws if a model failed or a picture differed.
  void conclude();

 private:
  void print(std::string_view message);
  void eraseBar();

  const Job& job_;
  size_t models_ = 0;
  bool wantsBar_;

  std::mutex mutex_;
  Stopwatch sinceStart_, sinceBar_;
  bool barIsShown_ = false;
  double modelsDone_ = 0;
  size_t pictures_ = 0, differences_ = 0;
  std::map<size_t, std::string> faults_;
};

}  // namespace rastrum
