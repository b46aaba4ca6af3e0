#include "app/io/part_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "app/io/signals.h"

namespace rastrum {
namespace {

namespace fs = std::filesystem;

fs::path partName(const fs::path& output, int number) {
  return output.parent_path() / fmt::format(".rastrum-{:x}{}.part", hash_value(output.filename()),
                                            number == 0 ? "" : fmt::format("-{}", number));
}

// Since the file was opened, its name may have been removed or have gone to another.
bool stillNames(const fs::path& path, int descriptor) {
  struct stat named{}, opened{};
  return lstat(path.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 &&
         named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

bool tryLock(int descriptor) { return flock(descriptor, LOCK_EX | LOCK_NB) == 0; }

// Returns whether there was such a file, stale or not.
bool removeIfStale(const fs::path& part) {
  // NFS locks only a file that is open for writing.
  const int descriptor = open(part.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return false;
  if (tryLock(descriptor) && stillNames(part, descriptor)) unlink(part.c_str());
  close(descriptor);
  return true;
}

}  // namespace

// Listing the folder would cost more with every file in it, so the names are tried. Writers that have
// finished leave gaps among the numbers.
void removeStalePartFiles(const fs::path& output) {
  constexpr int kWidestGap = 4;
  for (int number = 0, gap = 0; gap <= kWidestGap; ++number)
    gap = removeIfStale(partName(output, number)) ? 0 : gap + 1;
}

std::error_code PartFile::create(const fs::path& output) {
  constexpr mode_t kAsUmaskAllows = 0666;
  output_ = output;
  removeStalePartFiles(output);
  const StopDelay delay;
  for (int number = 0;; ++number) {
    fs::path path = partName(output, number);
    descriptor_ = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kAsUmaskAllows);
    if (descriptor_ < 0 && errno == EEXIST) continue;
    if (descriptor_ < 0) return {errno, std::generic_category()};
    // Until it is locked, another job may take it for stale. A file system with no locks has other errors.
    if ((tryLock(descriptor_) || errno != EWOULDBLOCK) && stillNames(path, descriptor_)) {
      path_ = std::move(path);
      delay.removeOnStop(path_);
      return {};
    }
    close(std::exchange(descriptor_, -1));
  }
}

std::error_code PartFile::commit() {
  const StopDelay delay;
  // Where machines do not see each other's locks, the name may now be that of another's unfinished file.
  if (!stillNames(path_, descriptor_)) return make_error_code(std::errc::device_or_resource_busy);
  std::error_code failure;
  fs::rename(path_, output_, failure);
  if (!failure) delay.keepOnStop(std::exchange(path_, {}));
  return failure;
}

PartFile::~PartFile() {
  if (exists()) {
    const StopDelay delay;
    if (stillNames(path_, descriptor_)) unlink(path_.c_str());
    delay.keepOnStop(path_);
  }
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace rastrum
