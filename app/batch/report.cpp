#include "app/batch/report.h"

#include <algorithm>

#include "app/failure.h"
#include "app/io/console.h"

namespace rastrum {

Report::Report(const Job& job)
    : job_(job), wantsBar_(isTerminal(stderr) && (job.sources.size() > 1 || job.frameCount != 1)) {
  for (size_t source = 0; source < job.sources.size(); ++source) models_ += job.sharesIn(source);
}

void Report::advance(double models, int pictures) {
  constexpr double kRedrawSeconds = 0.1;
  constexpr int kBarWidth = 30;
  const std::lock_guard lock(mutex_);
  modelsDone_ += models;
  pictures_ += pictures;
  if (!wantsBar_ || pictures_ == 0 || sinceBar_.seconds() < kRedrawSeconds) return;
  const double share = std::min(modelsDone_ / double(models_), 1.0);
  showStatus(fmt::format("[{:<{}}] {:3.0f}%  {} drawn, {:.0f} s left",
                         std::string(size_t(share * kBarWidth), '#'), kBarWidth, 100 * share, pictures_,
                         sinceStart_.seconds() * (1 - share) / share));
  sinceBar_ = {};
  barIsShown_ = true;
}

void Report::eraseBar() {
  if (std::exchange(barIsShown_, false)) showStatus("");
}

void Report::print(std::string_view message) {
  eraseBar();
  printMessage(message);
}

void Report::warn(std::string_view message) {
  const std::lock_guard lock(mutex_);
  print(fmt::format("warning: {}", message));
}

void Report::differ(std::string_view message) {
  const std::lock_guard lock(mutex_);
  ++differences_;
  print(message);
}

void Report::fail(size_t source, std::string_view message) {
  const std::lock_guard lock(mutex_);
  if (faults_.emplace(source, message).second && job_.sources.size() > 1) print(message);
}

void Report::conclude() {
  eraseBar();
  if (!job_.unreadFormats.empty()) print("skipped " + describeUnread(job_.unreadFormats));
  if (job_.sources.size() == 1 && !faults_.empty()) throw Error("{}", faults_.begin()->second);
  if (!faults_.empty()) {
    Failure summary(ExitCode::Failure, "{} of {} models failed:", faults_.size(), models_);
    for (const auto& [source, message] : faults_)
      summary.furtherLines.push_back("  " + job_.sources[source].model.string());
    throw std::move(summary);
  }
  if (differences_ > 0)
    throw Failure(ExitCode::PicturesDiffer, "pictures that differ from their reference: {} of {}",
                  differences_, pictures_);
  if (wantsBar_) print(fmt::format("{} drawn in {:.1f} s", pictures_, sinceStart_.seconds()));
}

}  // namespace rastrum
