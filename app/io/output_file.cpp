#include "app/io/output_file.h"

#include <cerrno>
#include <system_error>

#include "app/io/signals.h"
#include "raster/error.h"

namespace rastrum {
namespace {

namespace fs = std::filesystem;

std::error_code errorUnless(bool succeeded) { return {succeeded ? 0 : errno, std::generic_category()}; }

}  // namespace

FileWriter::FileWriter(fs::path path) : path_(std::move(path)) {
  std::error_code failure;
  const fs::file_status before = fs::status(path_, failure);
  if (fs::is_other(before)) {
    stream_.reset(std::fopen(path_.c_str(), "wb"));
    check(errorUnless(stream_ != nullptr));
    return;
  }
  behindLinks_ = fs::weakly_canonical(path_, failure);
  check(failure);
  openDraft();
  // A private file stays private. Some file systems have no permissions, so this may fail.
  if (fs::is_regular_file(before)) fs::permissions(draft_, before.permissions() & fs::perms::all, failure);
}

// The draft's name comes from the file's, so machines that share a folder do not meet, and a draft that a
// kill left behind goes when its file is next written.
void FileWriter::openDraft() {
  draft_ =
      behindLinks_.parent_path() / fmt::format(".rastrum-{:x}.part", hash_value(behindLinks_.filename()));
  const StopDelay delay;
  delay.removeOnStop(draft_);
  std::remove(draft_.c_str());
  stream_.reset(std::fopen(draft_.c_str(), "wbx"));
  const std::error_code failure = errorUnless(stream_ != nullptr);
  if (failure) delay.keepOnStop(draft_);
  check(failure);
}

void FileWriter::append(ByteView bytes) {
  write(bytes);
  size_ += bytes.size();
}

void FileWriter::finish(ByteView newStart) {
  if (!newStart.empty()) check(errorUnless(std::fseek(stream_.get(), 0, SEEK_SET) == 0));
  write(newStart);
  check(errorUnless(std::fclose(stream_.release()) == 0));
  if (hasDraft()) renameDraft();
}

// A rename within one folder either happens or does not.
void FileWriter::renameDraft() {
  const StopDelay delay;
  std::error_code failure;
  const bool isOurs = fs::file_size(draft_, failure) == size_;
  if (isOurs) {
    fs::rename(draft_, behindLinks_, failure);
    check(failure);
  }
  delay.keepOnStop(draft_);
  draft_.clear();
  if (!isOurs) throw Error("{}: cannot write it: another process began to write it too", path_.string());
}

void FileWriter::dropDraft() {
  stream_.reset();
  if (!hasDraft()) return;
  const StopDelay delay;
  std::remove(draft_.c_str());
  delay.keepOnStop(draft_);
}

void FileWriter::write(ByteView bytes) {
  check(errorUnless(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream_.get()) == 1));
}

void FileWriter::check(std::error_code failure) const {
  if (failure) throw Error("{}: cannot write it: {}", path_.string(), failure.message());
}

void writeFile(const fs::path& path, ByteView bytes) {
  FileWriter file(path);
  file.append(bytes);
  file.finish();
}

fs::path unusedName(const fs::path& wanted) {
  fs::path name = wanted;
  for (int number = 2; fs::exists(fs::symlink_status(name)); ++number)
    name.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  return name;
}

}  // namespace rastrum
