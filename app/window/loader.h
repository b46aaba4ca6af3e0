// Opens subjects on another thread, so that the window stays alive meanwhile.
#pragma once

#include <atomic>
#include <future>

#include "app/subject/subject.h"

namespace rastrum {

struct LoadRequest {
  SubjectOptions options;
  bool isReload = false;  // The camera and the clock carry over.
};

struct Loaded {
  LoadRequest request;
  std::unique_ptr<Subject> subject;
};

class Loader {
 public:
  explicit Loader(const RendererOptions& renderer) : renderer_(renderer) {}
  ~Loader() { cancelled_ = true; }

  // Gives up any load that is under way. Neither call waits.
  void start(LoadRequest request);
  void cancel();

  // The result, once. If the load failed, this throws its error.
  std::optional<Loaded> poll();

  bool isBusy() const { return running_.valid(); }
  const std::string& name() const { return name_; }
  double progress() const { return progress_; }

 private:
  void launchWaiting();

  RendererOptions renderer_;
  std::string name_;
  std::optional<LoadRequest> waiting_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<double> progress_ = 0;
  std::future<Loaded> running_;  // Last, so that its thread ends before the members above do.
};

// Notices when files have been saved.
class FileWatch {
 public:
  // Following the same files again forgets no change.
  void follow(const std::vector<std::filesystem::path>& files);

  // True once for each change, at the first call that finds the files as the call before did. So a file that
  // is still being written is left alone.
  bool hasChanged();

 private:
  using Stamps = std::vector<std::pair<std::filesystem::file_time_type, uintmax_t>>;
  Stamps stamps() const;

  std::vector<std::filesystem::path> files_;
  Stamps reported_, lastSeen_;
};

}  // namespace rastrum
