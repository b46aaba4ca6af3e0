// Every file that rastrum writes goes through here. It appears whole or not at all, and one that was there
// stays as it was if the write fails or a signal stops it. Of several writers, the last to finish wins.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "app/io/part_file.h"
#include "scene/file.h"

namespace rastrum {

// A file that is written piece by piece, into a part file beside it. A pipe or a device is written directly.
class FileWriter {
 public:
  explicit FileWriter(std::filesystem::path path);

  void append(ByteView bytes);
  // Puts the file in its place. `newStart` is written over its first bytes, which needs canRewind().
  void finish(ByteView newStart = {});

  bool canRewind() const { return part_.exists(); }

 private:
  void check(std::error_code failure) const;

  std::filesystem::path path_;
  PartFile part_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_{nullptr, std::fclose};
};

void writeFile(const std::filesystem::path& path, ByteView bytes);

// Makes the folder, and those above it that are missing. An error names the folder and the cause.
void makeFolders(const std::filesystem::path& folder);

// `wanted` if nothing has that name, or else the first free one of name-2.png, name-3.png and so on.
std::filesystem::path unusedName(const std::filesystem::path& wanted);

}  // namespace rastrum
