// Every file that rastrum writes goes through here.
#pragma once

#include <filesystem>
#include <set>
#include <span>

#include "raster/image.h"
#include "raster/thread_pool.h"
#include "scene/file.h"

namespace rastrum {

// The file appears whole or not at all, and one that was there stays as it was if the write fails.
void writeFile(const std::filesystem::path& path, ByteView bytes);

void writeStandardOutput(ByteView bytes);

// From now on, Ctrl-C and the like let the writes in progress end first, so that no draft is left behind.
void finishFilesBeforeStopping();

// Knows a file under any of its names.
class InputSet {
 public:
  void add(std::span<const std::filesystem::path> files);

  // Throws if writing to `output` would replace one of them.
  void protectFrom(const std::filesystem::path& output) const;

 private:
  std::set<std::pair<uint64_t, uint64_t>> devicesAndInodes_;
};

// Throws if `output` is one of `inputs`, under any name.
void requireNotAnInput(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

// `wanted` if nothing has that name, or else the first free one of name-2.png, name-3.png and so on.
std::filesystem::path unusedName(const std::filesystem::path& wanted);

// Throws unless the name is that of a format which savePicture() writes.
void requirePictureName(const std::filesystem::path& path);

// Takes a rendered picture, with premultiplied alpha.
void savePicture(const std::filesystem::path& path, Image picture, ThreadPool& threads);

}  // namespace rastrum
