#include "app/window/loader.h"

#include <utility>

namespace rastrum {

void Loader::start(LoadRequest request) {
  const SubjectOptions& options = request.options;
  name_ = (options.model.empty() ? options.shader : options.model).filename().string();
  if (name_.empty()) name_ = options.lesson;
  cancel();
  waiting_ = std::move(request);
  if (!isBusy()) launchWaiting();
}

void Loader::cancel() {
  cancelled_ = true;
  waiting_.reset();
}

void Loader::launchWaiting() try {
  cancelled_ = false;
  progress_ = 0;
  running_ = std::async(std::launch::async, [this, request = *std::exchange(waiting_, std::nullopt)] {
    Renderer renderer(renderer_);  // The window's own threads are busy drawing.
    return Loaded{request, openSubject(request.options, renderer, [this](double share) {
                    if (cancelled_) throw Error("the load was cancelled");
                    progress_ = share;
                  })};
  });
} catch (const std::system_error& fault) {
  throw Error("cannot start a thread to load {}: {}", name_, fault.what());
}

std::optional<Loaded> Loader::poll() {
  if (!isBusy() || running_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return std::nullopt;
  if (!cancelled_) return running_.get();
  running_ = {};
  if (waiting_) launchWaiting();
  return std::nullopt;
}

void FileWatch::follow(const std::vector<std::filesystem::path>& files) {
  if (std::exchange(files_, files) != files) reported_ = lastSeen_ = stamps();
}

FileWatch::Stamps FileWatch::stamps() const {
  Stamps found;
  found.reserve(files_.size());
  std::error_code missing;  // A missing file has a stamp of its own.
  for (const std::filesystem::path& file : files_)
    found.emplace_back(std::filesystem::last_write_time(file, missing),
                       std::filesystem::file_size(file, missing));
  return found;
}

bool FileWatch::hasChanged() {
  const Stamps before = std::exchange(lastSeen_, stamps());
  return lastSeen_ == before && std::exchange(reported_, lastSeen_) != lastSeen_;
}

}  // namespace rastrum
