#include "app/output_file.h"

#include <strings.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "app/png.h"
#include "scene/model_painter.h"

namespace rastrum {
namespace {

namespace fs = std::filesystem;

std::error_code writeAll(const fs::path& path, ByteView bytes) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (!file) return {errno, std::generic_category()};
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (std::fclose(file) != 0 || !written) return {errno, std::generic_category()};
  return {};
}

// A rename within one folder either happens or does not.
std::error_code writeThenRename(const fs::path& path, ByteView bytes) {
  const fs::path draft = path.parent_path() / fmt::format(".rastrum-{}.part", gettid());
  std::error_code failure = writeAll(draft, bytes), ignored;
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

void requireNotAnInput(const fs::path& output, std::span<const fs::path> inputs) {
  std::error_code missing;
  for (const fs::path& input : inputs)
    if (fs::equivalent(output, input, missing))
      throw Error("{}: this is one of the inputs; choose another name for the output", output.string());
}

fs::path unusedName(const fs::path& wanted) {
  fs::path name = wanted;
  for (int number = 2; fs::exists(fs::symlink_status(name)); ++number)
    name.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  return name;
}

void requirePictureName(const fs::path& path) {
  if (path.has_extension() && strcasecmp(path.extension().c_str(), ".png") != 0)
    throw Error("{}: pictures are written as PNG, so the name must end in .png", path.string());
}

void savePicture(const fs::path& path, Image picture, ThreadPool& threads) {
  straightenAlpha(picture);
  writeFile(path, encodePng(picture, threads));
}

}  // namespace rastrum
