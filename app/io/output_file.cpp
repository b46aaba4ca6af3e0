#include "app/io/output_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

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
  const fs::path behindLinks = fs::weakly_canonical(path_, failure);
  check(failure);
  check(part_.create(behindLinks));
  // A private file stays private. Some file systems have no permissions, so this may fail.
  if (fs::is_regular_file(before)) fchmod(part_.descriptor(), mode_t(before.permissions() & fs::perms::all));
  // Closing the stream reports the last write errors, and must not release the part file's lock.
  const int duplicate = dup(part_.descriptor());
  check(errorUnless(duplicate >= 0));
  stream_.reset(fdopen(duplicate, "wb"));
  if (stream_) return;
  close(duplicate);
  throw std::bad_alloc();
}

void FileWriter::append(ByteView bytes) {
  check(errorUnless(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream_.get()) == 1));
}

void FileWriter::finish(ByteView newStart) {
  if (!newStart.empty()) check(errorUnless(std::fseek(stream_.get(), 0, SEEK_SET) == 0));
  append(newStart);
  check(errorUnless(std::fclose(stream_.release()) == 0));
  if (part_.exists()) check(part_.commit());
}

void FileWriter::check(std::error_code failure) const {
  if (failure) throw Error("{}: cannot write it: {}", path_.string(), failure.message());
}

void writeFile(const fs::path& path, ByteView bytes) {
  FileWriter file(path);
  file.append(bytes);
  file.finish();
}

void makeFolders(const fs::path& folder) {
  std::error_code failure;
  if (!folder.empty()) fs::create_directories(folder, failure);
  if (failure) throw Error("{}: cannot make this folder: {}", folder.string(), failure.message());
}

fs::path unusedName(const fs::path& wanted) {
  fs::path name = wanted;
  for (int number = 2; fs::exists(fs::symlink_status(name)); ++number)
    name.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  return name;
}

}  // namespace rastrum
