#include "app/output_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "app/formats/picture.h"
#include "scene/model_painter.h"

namespace rastrum {
namespace {

namespace fs = std::filesystem;

std::error_code writeAll(const fs::path& path, ByteView bytes, const char* mode = "wb") {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (!file) return {errno, std::generic_category()};
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (std::fclose(file) != 0 || !written) return {errno, std::generic_category()};
  return {};
}

std::atomic<int> openDrafts = 0, stopSignal = 0;

void stopIfAskedAndIdle() {
  if (stopSignal == 0 || openDrafts > 0) return;
  std::signal(stopSignal, SIG_DFL);
  std::raise(stopSignal);
}

// While one of these exists, a signal to stop waits. A second signal does not.
struct StopDelay {
  StopDelay() {
    ++openDrafts;
    if (stopSignal == 0) return;
    --openDrafts;
    stopIfAskedAndIdle();
    for (;;) pause();  // Another thread's write ends the process.
  }
  ~StopDelay() {
    --openDrafts;
    stopIfAskedAndIdle();
  }
  StopDelay(const StopDelay&) = delete;
  StopDelay& operator=(const StopDelay&) = delete;
};

// A rename within one folder either happens or does not. The draft's name comes from the file's, so machines
// that share a folder do not meet, and a draft that a kill left behind goes when its file is next written.
std::error_code writeThenRename(const fs::path& path, ByteView bytes) {
  const fs::path draft = path.parent_path() / fmt::format(".rastrum-{:x}.part", hash_value(path.filename()));
  const StopDelay delay;
  std::error_code ignored;
  fs::remove(draft, ignored);
  std::error_code failure = writeAll(draft, bytes, "wbx");
  if (!failure) fs::rename(draft, path, failure);
  if (failure) fs::remove(draft, ignored);
  return failure;
}

}  // namespace

void writeFile(const fs::path& path, ByteView bytes) {
  std::error_code failure;
  if (fs::is_other(fs::status(path, failure))) {
    failure = writeAll(path, bytes);  // A pipe or a device must not be replaced.
  } else if (const fs::path behindLinks = fs::weakly_canonical(path, failure); !failure) {
    failure = writeThenRename(behindLinks, bytes);
  }
  if (failure) throw Error("{}: cannot write it: {}", path.string(), failure.message());
}

void writeStandardOutput(ByteView bytes) {
  if (isatty(STDOUT_FILENO))
    throw Error("standard output is a terminal; send the picture to a file or a pipe");
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0)
    throw Error("cannot write to standard output: {}", std::generic_category().message(errno));
}

void finishFilesBeforeStopping() {
  const auto askToStop = [](int number) {
    stopSignal = number;
    std::signal(number, SIG_DFL);
    stopIfAskedAndIdle();
  };
  for (const int number : {SIGINT, SIGTERM, SIGHUP})
    if (std::signal(number, askToStop) == SIG_IGN) std::signal(number, SIG_IGN);  // As under nohup.
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then fails the write, as a full disk does.
}

void InputSet::add(std::span<const fs::path> files) {
  for (const fs::path& file : files)
    if (struct stat facts{}; stat(file.c_str(), &facts) == 0)
      devicesAndInodes_.emplace(facts.st_dev, facts.st_ino);
}

void InputSet::protectFrom(const fs::path& output) const {
  struct stat facts{};
  if (stat(output.c_str(), &facts) == 0 && devicesAndInodes_.contains({facts.st_dev, facts.st_ino}))
    throw Error("{}: this is one of the inputs; choose another name for the output", output.string());
}

void requireNotAnInput(const fs::path& output, std::span<const fs::path> inputs) {
  InputSet files;
  files.add(inputs);
  files.protectFrom(output);
}

fs::path unusedName(const fs::path& wanted) {
  fs::path name = wanted;
  for (int number = 2; fs::exists(fs::symlink_status(name)); ++number)
    name.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  return name;
}

void requirePictureName(const fs::path& path) { pictureFormatOf(path); }

void savePicture(const fs::path& path, Image picture, ThreadPool& threads) {
  straightenAlpha(picture);
  writeFile(path, encodePicture(picture, {pictureFormatOf(path)}, threads));
}

}  // namespace rastrum
